use std::collections::BTreeSet;
use std::fmt;

use ggrs::{Frame, GameStateCell, GgrsRequest, InputStatus, P2PSession, PlayerHandle};
use lockstride_engine::{Census, Command, Entity, Game, Input, Ledger};

use crate::budget::Backlog;
use crate::command_stream::can_be_rolled_back;
use crate::membership::{MAX_PLAYERS, Member, Membership};
use crate::sender::{Conditions, Sender};
use crate::{Address, Config, Error, Notice, State, TickInput, guard};

/// How long a session may stand still with a leaving not yet agreed. It is GGRS's default timeout.
const AGREEMENT_TIMEOUT_SECONDS: f64 = 2.0;

/// A game that a GGRS session drives. Every peer starts from the same state, with the same taps.
pub struct Rollback {
    game: Game,
    /// The game's tick at frame 0.
    first_tick: u64,
    bodies: Vec<String>,
    membership: Membership,
    senders: Vec<Sender>,
    /// What may wait for a peer, once the session is known to have no spectator.
    peer_backlog: Option<Backlog>,
    ledger: Ledger,
    census: Census,
    /// The players whose leaving the host has heard of.
    told_left: BTreeSet<PlayerHandle>,
    /// The calls of `advance` in a row that have waited for a leaving to be agreed.
    waits: u32,
    /// Why the session cannot go on.
    broken: Option<String>,
}

impl Rollback {
    /// `bodies` has, for each player, the name of the entity that gets its input whenever there is one of that name.
    pub fn new(game: Game, bodies: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bodies: Vec<String> = bodies.into_iter().map(Into::into).collect();
        Self {
            first_tick: game.tick(),
            game,
            membership: Membership { members: vec![Member::default(); bodies.len()] },
            senders: bodies.iter().map(|_| Sender::default()).collect(),
            peer_backlog: None,
            bodies,
            ledger: Ledger::default(),
            census: Census::default(),
            told_left: BTreeSet::new(),
            waits: 0,
            broken: None,
        }
    }

    /// The game, to read. A change that is not [sent](Self::send) would be on one peer alone.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives the game back.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The bytes of the replay so far, if the game [was recording](Game::start_recording) when it was handed over.
    pub fn take_recording(&mut self) -> Vec<u8> {
        self.game.take_recording()
    }

    /// Sends a command with a local player's next inputs, at up to 64 bytes a tick. Every peer applies it once, before
    /// the same step.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such player, if 64 KiB are waiting, and for [`Command::Reserve`], which no
    /// restore undoes.
    pub fn send(&mut self, player: PlayerHandle, command: &Command) -> Result<(), Error> {
        if !can_be_rolled_back(command) {
            return Err(Error::Invalid(
                "room cannot be reserved under rollback; set `capacity` in the game file".into(),
            ));
        }
        self.sender(player)?.outbox.push(command)
    }

    /// Advances a running session by a frame, if it is not too far ahead, with an input for each local player. It rolls
    /// back as needed, and confirms what it can.
    ///
    /// # Errors
    /// [`Error::Session`] if the session refuses, [`Error::Broken`] from the moment that it cannot go on, and as for
    /// [`input`](Self::input) and [`handle`](Self::handle).
    pub fn advance<A: Address>(
        &mut self,
        session: &mut P2PSession<Config<A>>,
        inputs: &[(PlayerHandle, Input)],
        mut tell: impl FnMut(&Game, Notice),
    ) -> Result<(), Error> {
        self.check_unbroken()?;
        self.peer_backlog = (session.num_spectators() == 0)
            .then(|| Backlog::of_peer(session.local_player_handles().len().max(1), session.max_prediction()));
        for &(player, input) in inputs {
            session.add_local_input(player, self.input(player, input)?)?;
        }
        let frame = self.frame();
        match guard::advance_frame(session) {
            Err(Error::Broken(reason)) => return self.give_up(&reason),
            requests => self.handle(requests?, &mut tell)?,
        }
        // The session has not been polled since, so every frame that it has confirmed has been simulated rightly.
        self.confirm(session.confirmed_frame(), tell);
        // A peer whose session broke on hearing of the loss never answers, but it may keep its connection alive.
        let is_waiting = self.frame() == frame && self.membership.first_unagreed_frame().is_some();
        self.waits = if is_waiting { self.waits + 1 } else { 0 };
        if f64::from(self.waits) * self.game.dt() >= AGREEMENT_TIMEOUT_SECONDS {
            return self.give_up("a peer has not agreed on when a player left");
        }
        Ok(())
    }

    /// What to give a session as a local player's input for the present frame. The first answer for a frame stands.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such player, or an axis is not finite.
    pub fn input(&mut self, player: PlayerHandle, input: Input) -> Result<TickInput, Error> {
        input.check()?;
        let frame = self.frame();
        let backlog = self.peer_backlog.filter(|_| self.membership.has_no_spectator());
        let conditions = Conditions {
            backlog: backlog.unwrap_or(Backlog::of_spectator(self.bodies.len())),
            disconnects: self.membership.disconnects(),
            has_no_spectator: self.peer_backlog.is_some(),
        };
        Ok(self.sender(player)?.input(frame, input, &conditions))
    }

    /// Carries out the requests of any session: peer to peer, spectator or sync test.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the session has another number of players, more than 64, or was not driving this game.
    /// [`Error::Broken`] if the peers cannot agree on when a player left.
    pub fn handle<A: Address>(
        &mut self,
        requests: Vec<GgrsRequest<Config<A>>>,
        mut tell: impl FnMut(&Game, Notice),
    ) -> Result<(), Error> {
        self.check_unbroken()?;
        self.tell_presence(&mut tell);
        requests.into_iter().try_for_each(|request| match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.save(&cell, frame);
                Ok(())
            }
            GgrsRequest::LoadGameState { cell, .. } => self.load(&cell, &mut tell),
            GgrsRequest::AdvanceFrame { inputs } => self.step(&inputs, &mut tell),
        })?;
        let reported = self.senders.iter().fold(0, |players, sender| players | sender.reported());
        self.membership.conflict(reported).map_or(Ok(()), |reason| self.give_up(reason))
    }

    /// Confirms the events of the frames up to and with `frame`, and tells who has left in them. No rollback may reach
    /// them afterwards. While the session goes on, frames that lack a player wait until its leaving is agreed.
    pub fn confirm(&mut self, frame: Frame, mut tell: impl FnMut(&Game, Notice)) {
        let unagreed = self.membership.first_unagreed_frame().filter(|_| self.broken.is_none());
        let frame = unagreed.map_or(frame, |first| frame.min(first - 1));
        self.ledger.confirm(self.tick_after(frame), |key, fate| tell(&self.game, Notice::Event(key, fate)));
        for (player, member) in self.membership.members.iter().enumerate() {
            if let Some(left_at) = member.left_at.filter(|left_at| *left_at <= frame)
                && self.told_left.insert(player)
            {
                tell(&self.game, Notice::Left { player, tick: self.tick_after(left_at) });
            }
        }
    }

    fn save(&self, cell: &GameStateCell<State>, frame: Frame) {
        // The cell's old state lends its memory.
        let mut state = cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous())).unwrap_or_default();
        self.game.snapshot_into(&mut state.snapshot);
        state.membership.members.clone_from(&self.membership.members);
        cell.save(frame, Some(state), Some(self.game.hash().into()));
    }

    fn load(&mut self, cell: &GameStateCell<State>, tell: &mut impl FnMut(&Game, Notice)) -> Result<(), Error> {
        let state =
            cell.data().ok_or_else(|| Error::Invalid("the session asks for a frame that was never saved".into()))?;
        self.game.restore(&state.snapshot)?;
        self.membership.members.clone_from(&state.membership.members);
        // Only a sync test rolls back with no remote player, and it sends no datagrams.
        if self.senders.iter().all(Sender::is_local) {
            self.peer_backlog = Some(Backlog::of_peer(1, 0));
        }
        self.tell_presence(tell);
        Ok(())
    }

    fn step(&mut self, inputs: &[(TickInput, InputStatus)], tell: &mut impl FnMut(&Game, Notice)) -> Result<(), Error> {
        let players = inputs.len();
        if players != self.bodies.len() {
            let bodies = self.bodies.len();
            return Err(Error::Invalid(format!("the session has {players} players, and {bodies} bodies were named")));
        } else if players > MAX_PLAYERS {
            return Err(Error::Invalid(format!("the session has {players} players, and the most is {MAX_PLAYERS}")));
        }
        let frame = self.frame();
        self.membership.update(frame, inputs);
        for player in 0..players {
            let Member { input, inbox, .. } = &mut self.membership.members[player];
            let commands = inbox.take(&input.segment);
            self.senders[player].outbox.acknowledge(inbox, &input.segment);
            for command in &commands {
                let reply = self.game.apply(command);
                self.tell_presence(tell);
                tell(&self.game, Notice::Applied { player, command, reply });
            }
        }
        for (body, member) in self.bodies.iter().zip(&self.membership.members) {
            match member.left_at {
                None => steer(&mut self.game, body, member.input.input()),
                Some(left_at) if left_at == frame => steer(&mut self.game, body, Input::default()),
                // From then on, commands may steer it.
                Some(_) => {}
            }
        }
        self.game.step();
        self.tell_presence(tell);
        self.ledger.observe(&self.game, |key, fate| tell(&self.game, Notice::Event(key, fate)));
        Ok(())
    }

    fn tell_presence(&mut self, tell: &mut impl FnMut(&Game, Notice)) {
        self.census.update(&self.game, |entity, presence| tell(&self.game, Notice::Entity(entity, presence)));
    }

    /// Ends the session. The bodies lose their input, or that of a lost player would hold in the next session.
    fn give_up(&mut self, reason: &str) -> Result<(), Error> {
        self.bodies.iter().for_each(|body| steer(&mut self.game, body, Input::default()));
        self.broken = Some(reason.into());
        self.check_unbroken()
    }

    fn check_unbroken(&self) -> Result<(), Error> {
        self.broken.clone().map_or(Ok(()), |reason| Err(Error::Broken(reason)))
    }

    /// The frame that the next step plays.
    fn frame(&self) -> Frame {
        (self.game.tick() - self.first_tick) as Frame
    }

    fn tick_after(&self, frame: Frame) -> u64 {
        self.first_tick + u64::try_from(i64::from(frame) + 1).unwrap_or(0)
    }

    fn sender(&mut self, player: PlayerHandle) -> Result<&mut Sender, Error> {
        let players = self.bodies.len();
        self.senders
            .get_mut(player)
            .ok_or_else(|| Error::Invalid(format!("there is no player {player} among {players}")))
    }
}

/// A body that is gone, or an input that is no number, is passed over on every peer alike.
fn steer(game: &mut Game, body: &str, input: Input) {
    _ = game.set_input(game.find(body).unwrap_or(Entity::NONE), input);
}

impl fmt::Debug for Rollback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rollback").field("game", &self.game).field("bodies", &self.bodies).finish_non_exhaustive()
    }
}
