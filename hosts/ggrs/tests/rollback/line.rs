//! Two peers whose datagrams are late by a number of turns.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use lockstride::{Game, Input};
use lockstride_ggrs::ggrs::{
    DesyncDetection, GgrsEvent, Message, NonBlockingSocket, P2PSession, PlayerType, SessionBuilder, SessionState,
};
use lockstride_ggrs::{Config, Notice, Rollback};

#[derive(Default)]
struct Wire {
    turn: u32,
    /// For each player, with the turn at which they arrive.
    queues: [VecDeque<(u32, Message)>; 2],
}

struct End(Arc<Mutex<Wire>>, usize, u32);

impl NonBlockingSocket<usize> for End {
    fn send_to(&mut self, message: &Message, address: &usize) {
        let mut wire = self.0.lock().unwrap();
        let due = wire.turn + self.2;
        wire.queues[*address].push_back((due, message.clone()));
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let Wire { turn, queues } = &mut *self.0.lock().unwrap();
        std::iter::from_fn(|| queues[self.1].pop_front_if(|(due, _)| due <= turn))
            .map(|it| (1 - self.1, it.1))
            .collect()
    }
}

pub(crate) struct Pair {
    wire: Arc<Mutex<Wire>>,
    sessions: [P2PSession<Config<usize>>; 2],
    pub(crate) peers: [Rollback; 2],
    /// The frames at which a session has raised the alarm.
    pub(crate) desyncs: Vec<i32>,
}

impl Pair {
    pub(crate) fn new(games: [Game; 2], latency: u32, window: usize) -> Self {
        Self::saving(games, latency, window, false)
    }

    pub(crate) fn saving(games: [Game; 2], latency: u32, window: usize, is_sparse: bool) -> Self {
        let wire = Arc::<Mutex<Wire>>::default();
        let session = |player: usize| {
            SessionBuilder::new()
                .with_max_prediction_window(window)
                .with_sparse_saving_mode(is_sparse)
                .with_disconnect_timeout(std::time::Duration::from_secs(600))
                .with_desync_detection_mode(if is_sparse {
                    DesyncDetection::Off
                } else {
                    DesyncDetection::On { interval: 1 }
                })
                .add_player(PlayerType::Local, player)?
                .add_player(PlayerType::Remote(1 - player), 1 - player)?
                .start_p2p_session(End(wire.clone(), player, latency))
        };
        let (sessions, peers) = ([0, 1].map(|it| session(it).unwrap()), games.map(|it| Rollback::new(it, ["a", "b"])));
        Self { wire, sessions, peers, desyncs: Vec::new() }
    }

    /// Plays until both are at a tick. Each player changes its input every 7 ticks, until `calm`.
    pub(crate) fn play(&mut self, end: u64, calm: u64, mut tell: impl FnMut(usize, &Game, Notice)) {
        while self.peers.iter().any(|peer| peer.game().tick() < end) {
            self.wire.lock().unwrap().turn += 1;
            for (player, (session, peer)) in self.sessions.iter_mut().zip(&mut self.peers).enumerate() {
                session.poll_remote_clients();
                self.desyncs.extend(session.events().filter_map(|event| match event {
                    GgrsEvent::DesyncDetected { frame, .. } => Some(frame),
                    _ => None,
                }));
                let tick = peer.game().tick();
                if session.current_state() == SessionState::Running && tick < end {
                    let beat = tick.min(calm) / 7 + player as u64;
                    let input = Input { buttons: beat % 2, axes: [(beat % 3) as f32 - 1.0; 8] };
                    peer.advance(session, &[(player, input)], |game, notice| tell(player, game, notice)).unwrap();
                }
            }
        }
    }
}
