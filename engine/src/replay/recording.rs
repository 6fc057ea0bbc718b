//! What a game tells its recorder, and when.

use std::sync::Arc;

use super::entry::Entry;
use super::recorder::{Recorder, Recording};
use crate::save::Contents;
use crate::{Command, Error, Game, Snapshot};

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
        self.recorder = Some(Box::new(Recorder::new(settings, capacities)));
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

impl Recorder {
    fn check(&mut self, game: &Game) {
        self.push(&Entry::Check { state: game.hash(), events: self.mark.event_hash });
    }
}
