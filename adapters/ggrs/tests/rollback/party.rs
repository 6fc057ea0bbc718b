//! Peers and spectators that take turns on a line.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use lockstride::{Game, Input};
use lockstride_ggrs::ggrs::{
    DesyncDetection, GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState, SpectatorSession,
};
use lockstride_ggrs::{Config, Error, Notice, Rollback};
use lockstride_scenes::{Json, json, load};
use proptest::prelude::*;

use crate::line::{Line, Socket};

/// The body of each player. Those past the fourth are not in the scene.
pub(crate) fn body(player: usize) -> String {
    char::from(b'a' + player as u8).into()
}

pub(crate) fn scene() -> Json {
    let body = |name: &str, x: u32| json!({ "name": name, "kind": "platformer", "position": [x, 2] });
    json!({
        "kits": [{ "id": "physics.platformer" }],
        "level": { "rows": ["............", "", "^.^.^.^.^.^.", "############"] },
        "entities": [body("a", 2), body("b", 8), body("c", 3), body("d", 7), body("doomed", 5)],
    })
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) peers: usize,
    pub(crate) players_each: usize,
    /// The peer that each spectator follows.
    pub(crate) hosts: Vec<usize>,
    pub(crate) latency: u32,
    pub(crate) loss_percent: u64,
    pub(crate) window: usize,
    pub(crate) delay: usize,
    pub(crate) is_sparse: bool,
    /// The input for a tick and a player.
    pub(crate) controls: fn(u64, usize) -> Input,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            peers: 2,
            players_each: 1,
            hosts: Vec::new(),
            latency: 1,
            loss_percent: 0,
            window: 8,
            delay: 0,
            is_sparse: false,
            controls: change_every_seven_ticks,
        }
    }
}

/// Settings of the line and the sessions. With a window near the round trip, GGRS would wait for its clock.
pub(crate) fn any_settings() -> impl Strategy<Value = Settings> {
    let perfect = (Just(0), Just(0), 0..13_usize);
    let poor = (0..5_u32, prop_oneof![Just(0), 0..20_u64], 12..17_usize);
    (prop_oneof![1 => perfect, 2 => poor], 0..6_usize, any::<bool>()).prop_map(
        |((latency, loss_percent, window), delay, is_sparse)| Settings {
            latency,
            loss_percent,
            window,
            delay,
            is_sparse,
            ..Settings::default()
        },
    )
}

fn change_every_seven_ticks(tick: u64, player: usize) -> Input {
    let beat = tick / 7 + player as u64;
    Input { buttons: beat % 2, axes: [(beat % 3) as f32 - 1.0; 8] }
}

/// The address of a peer is its index, and the spectators come after the peers.
pub(crate) struct Party {
    settings: Settings,
    line: Arc<Mutex<Line>>,
    pub(crate) sessions: Vec<P2PSession<Config<usize>>>,
    spectators: Vec<SpectatorSession<Config<usize>>>,
    /// By address, the spectators too.
    pub(crate) peers: Vec<Rollback>,
    pub(crate) quit: BTreeSet<usize>,
    /// Those that got [`Error::Broken`].
    pub(crate) broken: BTreeSet<usize>,
    /// The spectators for which GGRS no longer has the next frame.
    pub(crate) too_far_behind: BTreeSet<usize>,
    /// The hash that each last had at a tick, by tick and address.
    hashes: BTreeMap<(u64, usize), u64>,
    /// The frames at which a session has raised the alarm.
    pub(crate) desyncs: Vec<i32>,
}

impl Party {
    pub(crate) fn new(settings: Settings) -> Self {
        Self::of((0..settings.peers + settings.hosts.len()).map(|_| load(&scene())), settings)
    }

    pub(crate) fn of(games: impl IntoIterator<Item = Game>, settings: Settings) -> Self {
        let line = Arc::<Mutex<Line>>::default();
        let socket = |address| Socket { line: line.clone(), address };
        let players = settings.peers * settings.players_each;
        let builder =
            || SessionBuilder::new().with_disconnect_timeout(Duration::from_secs(600)).with_num_players(players);
        let session = |address: usize| {
            let detection = if settings.is_sparse { DesyncDetection::Off } else { DesyncDetection::On { interval: 1 } };
            let mut builder = builder()?
                .with_max_prediction_window(settings.window)
                .with_input_delay(settings.delay)
                .with_sparse_saving_mode(settings.is_sparse)
                .with_desync_detection_mode(detection);
            for player in 0..players {
                let peer = player / settings.players_each;
                let kind = if peer == address { PlayerType::Local } else { PlayerType::Remote(peer) };
                builder = builder.add_player(kind, player)?;
            }
            for (index, _) in settings.hosts.iter().enumerate().filter(|(_, host)| **host == address) {
                builder = builder.add_player(PlayerType::Spectator(settings.peers + index), players + index)?;
            }
            builder.start_p2p_session(socket(address))
        };
        let spectator = |(index, &host)| {
            // The guide's setting for a line that loses acknowledgements.
            let window = if settings.loss_percent > 0 { 64 } else { 8 };
            let builder = builder().unwrap().with_max_prediction_window(window);
            builder.start_spectator_session(host, socket(settings.peers + index))
        };
        let mut party = Self {
            sessions: (0..settings.peers).map(|address| session(address).unwrap()).collect(),
            spectators: settings.hosts.iter().enumerate().map(spectator).collect(),
            peers: games.into_iter().map(|game| Rollback::new(game, (0..players).map(body))).collect(),
            quit: BTreeSet::new(),
            broken: BTreeSet::new(),
            too_far_behind: BTreeSet::new(),
            hashes: BTreeMap::new(),
            desyncs: Vec::new(),
            settings,
            line,
        };
        party.shake_hands();
        party
    }

    fn shake_hands(&mut self) {
        for _ in 0..12 {
            self.sessions.iter_mut().for_each(P2PSession::poll_remote_clients);
            self.spectators.iter_mut().for_each(SpectatorSession::poll_remote_clients);
        }
        assert!(self.sessions.iter().all(|session| session.current_state() == SessionState::Running));
        self.line().latency = self.settings.latency;
        self.line().loss_percent = self.settings.loss_percent;
    }

    pub(crate) fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap()
    }

    /// The addresses that still play, or follow a peer that does.
    pub(crate) fn active(&self) -> Vec<usize> {
        let is_in = |address: &usize| !self.quit.contains(address) && !self.broken.contains(address);
        let hosts = (0..self.settings.peers).chain(self.settings.hosts.iter().copied());
        hosts.enumerate().filter(|(address, host)| is_in(address) && is_in(host)).map(|it| it.0).collect()
    }

    /// Plays until all are at a tick. The players hold their input from `calm` on.
    pub(crate) fn play(&mut self, end: u64, calm: u64, mut tell: impl FnMut(usize, &Game, Notice)) {
        for _ in 0..20 * end + 200 {
            if self.active().iter().all(|&address| self.peers[address].game().tick() >= end) {
                return;
            }
            self.turn(end, calm, &mut tell);
        }
        panic!("stalled at the ticks {:?}", self.peers.iter().map(|peer| peer.game().tick()).collect::<Vec<_>>());
    }

    /// Each tries to advance. Peers stop at `end`, unless there are spectators, who get only what the peers have passed.
    pub(crate) fn turn(&mut self, end: u64, calm: u64, mut tell: impl FnMut(usize, &Game, Notice)) {
        self.line().next_turn();
        for address in self.active() {
            let tell = |game: &Game, notice: Notice| tell(address, game, notice);
            let outcome = if address < self.settings.peers {
                self.advance(address, end, calm, tell)
            } else {
                self.watch(address, tell)
            };
            match outcome {
                Err(Error::Broken(_)) => _ = self.broken.insert(address),
                Err(Error::Session(GgrsError::PredictionThreshold)) => {}
                Err(Error::Session(GgrsError::SpectatorTooFarBehind)) => _ = self.too_far_behind.insert(address),
                other => other.unwrap(),
            }
            let game = self.peers[address].game();
            self.hashes.insert((game.tick(), address), game.hash());
        }
    }

    /// So many turns, of which no notice is wanted.
    pub(crate) fn wait(&mut self, turns: u32) {
        (0..turns).for_each(|_| self.turn(u64::MAX, u64::MAX, |_, _, _| {}));
    }

    fn advance(&mut self, address: usize, end: u64, calm: u64, tell: impl FnMut(&Game, Notice)) -> Result<(), Error> {
        let session = &mut self.sessions[address];
        session.poll_remote_clients();
        self.desyncs.extend(session.events().filter_map(|event| match event {
            GgrsEvent::DesyncDetected { frame, .. } => Some(frame),
            _ => None,
        }));
        let tick = self.peers[address].game().tick();
        if tick >= end && self.settings.hosts.is_empty() {
            return Ok(());
        }
        let input = |player| (player, (self.settings.controls)(tick.min(calm), player));
        let inputs: Vec<_> = session.local_player_handles().into_iter().map(input).collect();
        self.peers[address].advance(session, &inputs, tell)
    }

    fn watch(&mut self, address: usize, mut tell: impl FnMut(&Game, Notice)) -> Result<(), Error> {
        let session = &mut self.spectators[address - self.settings.peers];
        self.peers[address].handle(session.advance_frame()?, &mut tell)?;
        self.peers[address].confirm(session.current_frame(), tell);
        Ok(())
    }

    /// Plays to a tick, with the input held for long enough that no guess is wrong, and gives the hashes there.
    pub(crate) fn finish(&mut self, end: u64, tell: impl FnMut(usize, &Game, Notice)) -> BTreeSet<u64> {
        self.play(end, end - 100, tell);
        self.active().iter().map(|&address| self.hashes[&(end, address)]).collect()
    }
}
