//! Recording. The engine makes the bytes, and the host decides where they go.

use std::sync::Arc;

use super::entry::Entry;
use crate::save::Contents;
use crate::save::blocks::{REPLAY, Writer};
use crate::{Command, Error, Game, Snapshot};

/// A block is closed once it has so many bytes, even if no hash is due.
const BLOCK_BYTES: usize = 1 << 20;

/// How often a recording takes stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recording {
    /// The ticks between hashes, 60 by default. A divergence is placed no closer than this, and a crash loses no more.
    pub hash_every: u32,
    /// The ticks between keyframes, 1,800 by default. Each is as large as a save, and a seek steps from the one before.
    pub keyframe_every: u32,
}

impl Default for Recording {
    fn default() -> Self {
        Self { hash_every: 60, keyframe_every: 1800 }
    }
}

pub(crate) struct Recorder {
    settings: Recording,
    writer: Writer,
    /// The entries of the open block.
    block: Vec<u8>,
    mark: Mark,
    /// Those of the tables at the start. A restore takes no room back, so what they have gained is noted again after each.
    capacities: Vec<usize>,
}

/// A place in a recording. A snapshot keeps one, so that restoring it costs a few bytes and not a keyframe.
#[derive(Clone, Default)]
pub(crate) struct Mark {
    /// Tells one recording from another.
    recording: Arc<()>,
    entries: u64,
    event_hash: u64,
}

impl Recorder {
    pub(crate) fn mark(&self) -> Mark {
        self.mark.clone()
    }

    fn push(&mut self, entry: &Entry) {
        self.block = postcard::to_extend(entry, std::mem::take(&mut self.block)).expect("it is plain data");
        self.mark.entries += 1;
        if matches!(entry, Entry::Start(_) | Entry::Keyframe(_)) {
            self.mark.event_hash = 0;
        }
        if self.block.len() >= BLOCK_BYTES || !matches!(entry, Entry::Step(_) | Entry::Command(_) | Entry::Rewind(_)) {
            self.writer.push(&self.block);
            self.block.clear();
        }
    }

    fn check(&mut self, game: &Game) {
        self.push(&Entry::Check { state: game.hash(), events: self.mark.event_hash });
    }
}

/// Recording a [`Replay`](crate::Replay).
impl Game {
    /// From now on, records every step, every change that the host makes, and the answers of its taps.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it is recording already, or an interval is 0.
    pub fn start_recording(&mut self, settings: Recording) -> Result<(), Error> {
        if self.recorder.is_some() {
            return Err(Error::Invalid("the game is being recorded already".into()));
        } else if settings.hash_every == 0 || settings.keyframe_every == 0 {
            return Err(Error::Invalid("hashes and keyframes are at least 1 tick apart".into()));
        }
        let capacities = self.tables.iter().map(|table| table.layout().capacity).collect();
        let writer = Writer::new(REPLAY);
        let mark = Mark::default();
        self.recorder = Some(Box::new(Recorder { settings, writer, block: Vec::new(), mark, capacities }));
        self.scratch.tape.recorded = Some(Vec::new());
        self.note_jump();
        Ok(())
    }

    /// The bytes that the recording has finished since this was last called. Append them to its file.
    pub fn take_recording(&mut self) -> Vec<u8> {
        self.recorder.as_mut().map(|recorder| std::mem::take(&mut recorder.writer.bytes)).unwrap_or_default()
    }

    /// Ends the recording, and returns the rest of its bytes.
    pub fn stop_recording(&mut self) -> Vec<u8> {
        self.record(|recorder, game| {
            recorder.check(game);
            recorder.push(&Entry::End);
        });
        self.scratch.tape.recorded = None;
        self.recorder.take().map(|recorder| recorder.writer.bytes).unwrap_or_default()
    }

    /// Follows a call that has succeeded.
    pub(crate) fn note(&mut self, command: impl FnOnce() -> Command) {
        self.record(|recorder, game| {
            recorder.push(&Entry::Command(Box::new((command(), game.scratch.tape.take_recorded()))));
        });
    }

    pub(crate) fn note_step(&mut self) {
        self.record(|recorder, game| {
            recorder.push(&Entry::Step(game.scratch.tape.take_recorded()));
            recorder.mark.event_hash = game.hash_events(recorder.mark.event_hash);
            let Recording { hash_every, keyframe_every } = recorder.settings;
            let [wants_hash, wants_keyframe] =
                [hash_every, keyframe_every].map(|it| game.tick.is_multiple_of(it.into()));
            if wants_hash || wants_keyframe {
                recorder.check(game);
            }
            if wants_keyframe {
                recorder.push(&Entry::Keyframe(Box::new(Contents::of(game))));
            }
        });
    }

    pub(crate) fn note_restore(&mut self, snapshot: &Snapshot) {
        let Some(recorder) = &mut self.recorder else { return };
        match snapshot.mark.as_ref().filter(|mark| Arc::ptr_eq(&mark.recording, &recorder.mark.recording)) {
            Some(mark) => {
                recorder.push(&Entry::Rewind(mark.entries));
                recorder.mark.event_hash = mark.event_hash;
                let layouts = self.world.tables.iter().map(|table| table.layout()).zip(recorder.capacities.clone());
                for (layout, _) in layouts.filter(|(layout, first)| layout.capacity > *first) {
                    let reserve = Command::Reserve { kind: layout.name.clone(), capacity: layout.capacity };
                    recorder.push(&Entry::Command(Box::new((reserve, Vec::new()))));
                }
            }
            None => self.note_jump(),
        }
    }

    /// Follows a change to a state that the recording has not seen.
    pub(crate) fn note_jump(&mut self) {
        self.record(|recorder, game| recorder.push(&Entry::Start(Box::new(Contents::of(game)))));
    }

    fn record(&mut self, work: impl FnOnce(&mut Recorder, &mut Self)) {
        if let Some(mut recorder) = self.recorder.take() {
            work(&mut recorder, self);
            self.recorder = Some(recorder);
        }
    }
}
