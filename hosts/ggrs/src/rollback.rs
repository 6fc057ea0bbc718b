use std::fmt;

use ggrs::{Frame, GameStateCell, GgrsRequest, InputStatus, P2PSession, PlayerHandle};
use lockstride_engine::{Census, Command, Entity, Game, Input, Ledger, Snapshot};

use crate::parcel::{Inbox, Outbox, can_be_rolled_back};
use crate::{Address, Config, Error, Notice, TickInput};

/// What a session keeps of one frame.
#[derive(Clone, Debug, Default)]
pub struct State {
    snapshot: Snapshot,
    inboxes: Vec<Inbox>,
}

/// A game that a GGRS session drives. Every peer starts from the same state, with the same taps.
pub struct Rollback {
    game: Game,
    /// The game's tick at frame 0.
    first_tick: u64,
    bodies: Vec<String>,
    inboxes: Vec<Inbox>,
    outboxes: Vec<Outbox>,
    ledger: Ledger,
    census: Census,
}

impl Rollback {
    /// `bodies` has, for each player, the name of the entity that gets its input whenever there is one of that name.
    pub fn new(game: Game, bodies: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let bodies: Vec<String> = bodies.into_iter().map(Into::into).collect();
        Self {
            first_tick: game.tick(),
            game,
            inboxes: vec![Inbox::default(); bodies.len()],
            outboxes: bodies.iter().map(|_| Outbox::default()).collect(),
            bodies,
            ledger: Ledger::default(),
            census: Census::default(),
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

    /// Sends a command with a local player's next inputs, at 64 bytes a tick. Every peer applies it before the same step.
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
        self.outbox(player)?.push(command)
    }

    /// Advances a running session by a frame, if it is not too far ahead, with an input for each local player. It rolls
    /// back as needed, and confirms what it can.
    ///
    /// # Errors
    /// [`Error::Session`] if the session refuses, and as for [`input`](Self::input) and [`handle`](Self::handle).
    pub fn advance<A: Address>(
        &mut self,
        session: &mut P2PSession<Config<A>>,
        inputs: &[(PlayerHandle, Input)],
        mut tell: impl FnMut(&Game, Notice),
    ) -> Result<(), Error> {
        for &(player, input) in inputs {
            session.add_local_input(player, self.input(player, input)?)?;
        }
        self.handle(session.advance_frame()?, &mut tell)?;
        // The session has not been polled since, so every frame that it has confirmed has been simulated rightly.
        self.confirm(session.confirmed_frame(), tell);
        Ok(())
    }

    /// What to give a session as a local player's input for the present frame.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such player, or an axis is not finite.
    pub fn input(&mut self, player: PlayerHandle, input: Input) -> Result<TickInput, Error> {
        input.check()?;
        let frame = (self.game.tick() - self.first_tick) as Frame;
        Ok(self.outbox(player)?.input(frame, input))
    }

    /// Carries out the requests of any session: peer to peer, spectator or sync test.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the session has another number of players, or was not driving this game.
    pub fn handle<A: Address>(
        &mut self,
        requests: Vec<GgrsRequest<Config<A>>>,
        mut tell: impl FnMut(&Game, Notice),
    ) -> Result<(), Error> {
        self.count_entities(&mut tell);
        requests.into_iter().try_for_each(|request| match request {
            GgrsRequest::SaveGameState { cell, frame } => {
                self.save(&cell, frame);
                Ok(())
            }
            GgrsRequest::LoadGameState { cell, .. } => self.load(&cell, &mut tell),
            GgrsRequest::AdvanceFrame { inputs } => self.step(&inputs, &mut tell),
        })
    }

    /// Confirms the events of the frames up to and with `frame`. No rollback may reach them afterwards.
    pub fn confirm(&mut self, frame: Frame, mut tell: impl FnMut(&Game, Notice)) {
        let tick = self.first_tick + u64::try_from(i64::from(frame) + 1).unwrap_or(0);
        self.ledger.confirm(tick, |key, fate| tell(&self.game, Notice::Event(key, fate)));
    }

    fn save(&self, cell: &GameStateCell<State>, frame: Frame) {
        // The cell's old state lends its memory.
        let mut state = cell.data().map(|mut old| std::mem::take(old.as_mut_dangerous())).unwrap_or_default();
        self.game.snapshot_into(&mut state.snapshot);
        state.inboxes.clone_from(&self.inboxes);
        cell.save(frame, Some(state), Some(self.game.hash().into()));
    }

    fn load(&mut self, cell: &GameStateCell<State>, tell: &mut impl FnMut(&Game, Notice)) -> Result<(), Error> {
        let state =
            cell.data().ok_or_else(|| Error::Invalid("the session asks for a frame that was never saved".into()))?;
        self.game.restore(&state.snapshot)?;
        self.inboxes.clone_from(&state.inboxes);
        self.count_entities(tell);
        Ok(())
    }

    fn step(&mut self, inputs: &[(TickInput, InputStatus)], tell: &mut impl FnMut(&Game, Notice)) -> Result<(), Error> {
        if inputs.len() != self.bodies.len() {
            let (players, bodies) = (inputs.len(), self.bodies.len());
            return Err(Error::Invalid(format!("the session has {players} players, and {bodies} bodies were named")));
        }
        for (player, (input, _)) in inputs.iter().enumerate() {
            for command in &self.inboxes[player].take(input) {
                let reply = self.game.apply(command);
                self.count_entities(tell);
                tell(&self.game, Notice::Applied { player, command, reply });
            }
        }
        for (name, (input, _)) in self.bodies.iter().zip(inputs) {
            // A body that is gone, or an input that is no number, is passed over on every peer alike.
            _ = self.game.set_input(self.game.find(name).unwrap_or(Entity::NONE), input.input());
        }
        self.game.step();
        self.count_entities(tell);
        self.ledger.observe(&self.game, |key, fate| tell(&self.game, Notice::Event(key, fate)));
        Ok(())
    }

    fn count_entities(&mut self, tell: &mut impl FnMut(&Game, Notice)) {
        self.census.update(&self.game, |entity, presence| tell(&self.game, Notice::Entity(entity, presence)));
    }

    fn outbox(&mut self, player: PlayerHandle) -> Result<&mut Outbox, Error> {
        let players = self.bodies.len();
        self.outboxes
            .get_mut(player)
            .ok_or_else(|| Error::Invalid(format!("there is no player {player} among {players}")))
    }
}

impl fmt::Debug for Rollback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rollback").field("game", &self.game).field("bodies", &self.bodies).finish_non_exhaustive()
    }
}
