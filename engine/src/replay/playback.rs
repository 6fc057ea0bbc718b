//! Playing a replay, and checking the game against its hashes.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use lockstride_schema::Fault;

use super::Replay;
use super::entry::Entry;
use super::first_state::starts_otherwise;
use super::recorded_hash::RecordedHash;
use super::translation::Translation;
use crate::bus::Answer;
use crate::save::Fit;
use crate::{Error, Game, Snapshot};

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
    fit: Fit,
    /// The changed game's own first state, if that takes the place of the recorded one. It is only ever read.
    own_start: Option<Arc<AssertUnwindSafe<Snapshot>>>,
    /// `None` while the game has the recording's fingerprint.
    adapter: Option<Adapter>,
}

/// What lies between a recording and a game of other files, or of another release.
#[derive(Clone, Debug)]
struct Adapter {
    hash: RecordedHash,
    translation: Translation,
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
    /// Puts a game into the state from which a replay starts, to check it. Its files may have changed in ways that leave
    /// the game the same, such as a default that is spelled out.
    ///
    /// # Errors
    /// [`Error::Faults`] if it is plainly not the game that was recorded: its `id`, mods, tick rate, level or first state
    /// differ.
    pub fn new(replay: &Replay, game: &mut Game) -> Result<Self, Error> {
        let start = replay.0.start();
        let cause = game.misfit(start).or_else(|| game.origin.identity.difference(&start.identity));
        let cause = cause.or_else(|| {
            starts_otherwise(game, start).then(|| "the game's first state has changed since it was recorded".into())
        });
        cause.map_or_else(|| Self::begin(replay, game, Fit::AsRecorded, None), |cause| Err(refusal(replay, &cause)))
    }

    /// As [`new`](Self::new), but to play the inputs against changed files or other mods. No keyframe puts the game right,
    /// and [`divergence`](Self::divergence) tells where the run departs.
    ///
    /// If the recording began as its game had loaded and this game has just loaded with other entities or another seed,
    /// it starts from those. Otherwise it loads the recorded start as it would a save.
    ///
    /// # Errors
    /// [`Error::Faults`] if the replay is of another game.
    pub fn against_changes(replay: &Replay, game: &mut Game) -> Result<Self, Error> {
        let start = replay.0.start();
        game.misfit(start).map_or(Ok(()), |cause| Err(refusal(replay, &cause)))?;
        let own_start = starts_otherwise(game, start).then(|| game.snapshot());
        Self::begin(replay, game, Fit::FollowPatch, own_start)
    }

    fn begin(replay: &Replay, game: &mut Game, fit: Fit, own_start: Option<Snapshot>) -> Result<Self, Error> {
        let mut playback = Self {
            replay: replay.clone(),
            next: 0,
            event_hash: 0,
            agreed: 0,
            is_astray: false,
            divergence: None,
            fit,
            own_start: own_start.map(|snapshot| Arc::new(AssertUnwindSafe(snapshot))),
            adapter: None,
        };
        playback.start_at(0, game)?;
        Ok(playback)
    }

    /// Plays up to and through the next step, and says whether there was one. If not, it has played what came after the
    /// last.
    ///
    /// A game that has diverged is put right at the next keyframe, unless it plays [against changes](Self::against_changes).
    ///
    /// # Errors
    /// [`Error::Faults`] if a keyframe cannot be loaded.
    pub fn step(&mut self, game: &mut Game) -> Result<bool, Error> {
        let replay = self.replay.clone();
        let mut has_stepped = false;
        while let Some((entry, _)) = replay.0.entries.get(self.next) {
            match entry {
                Entry::Check { state, events } => self.check(game, [*state, *events]),
                Entry::Keyframe(_) if !self.is_astray || self.fit == Fit::FollowPatch => self.event_hash = 0,
                // What follows a step is left for the next call, so that the caller sees the step's events.
                _ if has_stepped => break,
                Entry::Start(_) | Entry::Keyframe(_) => {
                    self.start_at(self.next, game)?;
                    continue;
                }
                Entry::Step(answers) => {
                    self.answering(game, answers, Game::step);
                    self.event_hash = game.hash_events(self.event_hash);
                    has_stepped = true;
                }
                // It did not fail when it was recorded, so the next hash shows it if it does now.
                Entry::Command(call) => {
                    let translated = self.adapter.as_ref().map(|it| it.translation.command(&call.0, game));
                    self.answering(game, &call.1, |game| _ = game.apply(translated.as_ref().unwrap_or(&call.0)));
                }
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
            let first = self.replay.first_tick();
            let last = self.replay.last_tick();
            return Err(Error::Invalid(format!("the replay has no tick {tick}; it goes from {first} to {last}")));
        };
        let stocktaking =
            entries[first + 1..].iter().take_while(|(it, _)| matches!(it, Entry::Check { .. } | Entry::Keyframe(_)));
        let goal = first + stocktaking.count();
        let keyframe = entries[..=goal].iter().rposition(|(entry, _)| match entry {
            Entry::Keyframe(_) => self.fit == Fit::AsRecorded,
            other => matches!(other, Entry::Start(_)),
        });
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

    /// The hash that is held against the recorded ones. It leaves out the columns and states that the recording lacks, so it
    /// stays the same in a release that only adds some.
    pub fn hash(&self, game: &Game) -> u64 {
        self.adapter.as_ref().map_or_else(|| game.hash(), |adapter| adapter.hash.of(game))
    }

    fn start_at(&mut self, index: usize, game: &mut Game) -> Result<(), Error> {
        let state = self.replay.0.state(index).expect("playback starts only at a state");
        let own_start = self.own_start.as_ref().filter(|_| index == 0);
        match own_start {
            Some(snapshot) => game.restore(snapshot)?,
            None => game.load_contents(&self.replay.0.name, state, self.fit)?,
        }
        self.adapter = (game.fingerprint() != state.identity.fingerprint).then(|| {
            let translate = if own_start.is_some() { Translation::of_spawned } else { Translation::of_loaded };
            Adapter { hash: RecordedHash::new(state, game), translation: translate(state, game) }
        });
        self.next = index + 1;
        self.event_hash = 0;
        self.agreed = game.tick();
        self.is_astray = false;
        Ok(())
    }

    fn check(&mut self, game: &Game, recorded: [u64; 2]) {
        self.is_astray |= [self.hash(game), self.event_hash] != recorded;
        if self.is_astray {
            self.divergence.get_or_insert(Divergence { after: self.agreed, tick: game.tick() });
        } else {
            self.agreed = game.tick();
        }
    }

    fn answering(&mut self, game: &mut Game, answers: &[Answer], work: impl FnOnce(&mut Game)) {
        let translate =
            |answer: &Answer| self.adapter.as_ref().map_or_else(|| answer.clone(), |it| it.translation.answer(answer));
        game.scratch.tape.played = Some(answers.iter().map(translate).collect());
        work(game);
        game.scratch.tape.played = None;
        for (registry, entry) in game.scratch.tape.registered.drain(..) {
            self.adapter.iter_mut().for_each(|adapter| adapter.hash.register(&registry, &entry));
        }
    }
}

fn refusal(replay: &Replay, cause: &str) -> Error {
    Fault::in_file(&replay.0.name, format!("cannot be played: {cause}")).into()
}
