//! An episode's inputs, from which a fresh game makes its replay.

use lockstride_engine::{Entity, Error, Game, Input, Recording};

#[derive(Clone, Default)]
pub(super) struct Log {
    start: usize,
    /// Each input, and the ticks for which it held.
    inputs: Vec<(Input, u64)>,
    /// That of an episode that has made no step yet. Until it does, the one before is kept.
    next_start: Option<usize>,
}

impl Log {
    pub(super) fn begin(&mut self, start: usize) {
        self.next_start = Some(start);
        if self.inputs.is_empty() {
            self.start = start;
        }
    }

    pub(super) fn start(&self) -> usize {
        self.start
    }

    pub(super) fn push(&mut self, input: Input, ticks: u32) {
        if let Some(start) = self.next_start.take() {
            self.start = start;
            self.inputs.clear();
        }
        match self.inputs.last_mut() {
            // By their bits, since -0 is another state than 0.
            Some((last, held)) if bytemuck::bytes_of(last) == bytemuck::bytes_of(&input) => *held += u64::from(ticks),
            _ => self.inputs.push((input, ticks.into())),
        }
    }

    /// `game` is at the episode's start.
    pub(super) fn replay(&self, game: &mut Game, player: Entity) -> Result<Vec<u8>, Error> {
        game.start_recording(Recording::default())?;
        let played = self.inputs.iter().try_for_each(|(input, ticks)| {
            game.set_input(player, *input).map(|()| (0..*ticks).for_each(|_| game.step()))
        });
        let bytes = game.stop_recording();
        played.map(|()| bytes)
    }
}
