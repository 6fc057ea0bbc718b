//! The progress bar.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run shorter than this shows no bar.
const FIRST_BEAT: Duration = Duration::from_millis(500);
const BEAT: Duration = Duration::from_millis(100);
const TEMPLATE: &str = "{wide_bar} {human_pos}/{human_len} ticks, {eta} left";

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    next_beat: Instant,
}

impl Progress {
    /// `prints` says whether lines will come during the run. On one terminal with them, the bar would tear them.
    pub(super) fn new(ticks: u64, prints: bool) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = if prints && io::stdout().is_terminal() { ProgressBar::hidden() } else { ProgressBar::new(ticks) };
        Self {
            bar: bar.with_style(style).with_finish(ProgressFinish::AndClear),
            next_beat: Instant::now() + FIRST_BEAT,
        }
    }

    /// Redraws a few times a second, and says whether it did.
    pub(super) fn beat(&mut self, done: u64, now: Instant) -> bool {
        let is_due = now >= self.next_beat;
        if is_due {
            self.next_beat = now + BEAT;
            self.bar.set_position(done);
        }
        is_due
    }
}
