//! Playing a replay, and checking the game against its hashes.

use lockstride_schema::Fault;

use super::Replay;
use super::entry::Entry;
use crate::bus::Answer;
use crate::{Error, Game};

/// A place in a [`Replay`]. It drives one game, whose host's taps it replaces with the recorded answers.
#[derive(Clone, Debug)]
pub struct Playback {
    replay: Replay,
    /// The index of the next entry.
    next: usize,
    event_hash: u64,
    /// The last tick at which the game was known to be as recorded.
    agreed: u64,
    /// Whether it has left the recording since the last keyframe.
    is_astray: bool,
    divergence: Option<Divergence>,
}

/// Where a game first failed to match a replay's hashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The last tick at which it matched.
    pub after: u64,
    /// The first at which a hash was recorded that it did not match.
    pub tick: u64,
}

impl Playback {
    /// Puts a game into the state from which a replay starts.
    ///
    /// # Errors
    /// [`Error::Faults`] if the game, its level or its mods are not those that were recorded.
    pub fn new(replay: &Replay, game: &mut Game) -> Result<Self, Error> {
        if let Some(cause) = game.origin.identity.difference(&replay.0.identity) {
            return Err(Fault::in_file(&replay.0.name, format!("cannot be played: {cause}")).into());
        }
        let replay = replay.clone();
        let mut playback = Self { replay, next: 0, event_hash: 0, agreed: 0, is_astray: false, divergence: None };
        playback.start_at(0, game)?;
        Ok(playback)
    }

    /// Plays up to and through the next step, and says whether there was one. If not, it has played what came after the
    /// last.
    ///
    /// A game that has diverged is put right at the next keyframe.
    ///
    /// # Errors
    /// [`Error::Faults`] if a keyframe cannot be loaded.
    pub fn step(&mut self, game: &mut Game) -> Result<bool, Error> {
        let (replay, mut has_stepped) = (self.replay.clone(), false);
        while let Some((entry, _)) = replay.0.entries.get(self.next) {
            match entry {
                Entry::Check { state, events } => self.check(game, [*state, *events]),
                Entry::Keyframe(_) if !self.is_astray => self.event_hash = 0,
                // What follows a step is left for the next call, so that the caller sees the step's events.
                _ if has_stepped => break,
                Entry::Start(_) | Entry::Keyframe(_) => {
                    self.start_at(self.next, game)?;
                    continue;
                }
                Entry::Step(answers) => {
                    answering(game, answers, Game::step);
                    (self.event_hash, has_stepped) = (game.hash_events(self.event_hash), true);
                }
                // It did not fail when it was recorded, so the next hash shows it if it does now.
                Entry::Command(call) => answering(game, &call.1, |game| _ = game.apply(&call.0)),
                Entry::Rewind(_) | Entry::End => {}
            }
            self.next += 1;
        }
        Ok(has_stepped)
    }

    /// Goes to a tick, backward or forward, from the keyframe before it. If the host loaded a save while recording and
    /// the tick comes twice, it is the first.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the replay has no such tick, and otherwise as for [`step`](Self::step).
    pub fn seek(&mut self, game: &mut Game, tick: u64) -> Result<(), Error> {
        let entries = &self.replay.0.entries;
        let Some(first) = entries.iter().position(|(_, at)| *at == tick) else {
            let (first, last) = (self.replay.first_tick(), self.replay.last_tick());
            return Err(Error::Invalid(format!("the replay has no tick {tick}; it goes from {first} to {last}")));
        };
        let stocktaking =
            entries[first + 1..].iter().take_while(|(it, _)| matches!(it, Entry::Check { .. } | Entry::Keyframe(_)));
        let goal = first + stocktaking.count();
        let keyframe = entries[..=goal].iter().rposition(|(it, _)| matches!(it, Entry::Start(_) | Entry::Keyframe(_)));
        let keyframe = keyframe.expect("a replay begins with a start");
        if !(keyframe + 1..=first).contains(&self.next) {
            self.start_at(keyframe, game)?;
        }
        while self.next <= first && self.step(game)? {}
        Ok(())
    }

    /// Where the game first failed to match the recorded hashes, in what has been played so far.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    fn start_at(&mut self, index: usize, game: &mut Game) -> Result<(), Error> {
        if let (Entry::Start(state) | Entry::Keyframe(state), _) = &self.replay.0.entries[index] {
            game.load_contents(&self.replay.0.name, state)?;
        }
        (self.next, self.event_hash, self.agreed, self.is_astray) = (index + 1, 0, game.tick(), false);
        Ok(())
    }

    fn check(&mut self, game: &Game, recorded: [u64; 2]) {
        self.is_astray |= [game.hash(), self.event_hash] != recorded;
        if self.is_astray {
            self.divergence.get_or_insert(Divergence { after: self.agreed, tick: game.tick() });
        } else {
            self.agreed = game.tick();
        }
    }
}

fn answering(game: &mut Game, answers: &[Answer], work: impl FnOnce(&mut Game)) {
    game.scratch.tape.played = Some(answers.iter().cloned().collect());
    work(game);
    game.scratch.tape.played = None;
}
