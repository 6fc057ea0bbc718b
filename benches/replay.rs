//! The same ticks over and over, or else a crowd on an open level would drain away as it is measured.

use lockstride::{Game, Simd, Snapshot};
use lockstride_scenes::run;

use crate::timing::time;

/// The ticks that are timed.
pub(crate) const TICKS: usize = 10;

pub(crate) struct Replay {
    pub(crate) game: Game,
    start: Snapshot,
}

impl Replay {
    /// With vectors no wider than AVX2's, so that machines can be compared.
    pub(crate) fn new(mut game: Game) -> Self {
        game.set_simd(Simd::UpTo256);
        run(&mut game, 120);
        Self { start: game.snapshot(), game }
    }

    /// The first tick refills whatever a restore clears, and is not timed.
    pub(crate) fn rewind(&mut self) {
        self.game.restore(&self.start).expect("it is this game's own");
        self.game.step();
    }

    pub(crate) fn cost(&mut self) -> f64 {
        self.rewind();
        time(|| run(&mut self.game, TICKS))
    }
}
