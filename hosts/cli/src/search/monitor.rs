//! Times a search, and shows how far it has come.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lockstride::search::Progress;

use crate::console;
use crate::words::{large, mebibytes};

/// Between two changes of the line on a terminal.
const LIVE_BEAT: Duration = Duration::from_millis(250);
/// Between two lines in a log.
const LOG_BEAT: Duration = Duration::from_secs(10);

/// That of lengths: `tiles` or `m`.
pub(super) type Unit = &'static str;

/// Its line on a terminal clears itself when it is dropped.
pub(super) struct Monitor {
    start: Instant,
    seconds: f64,
    pub(super) unit: Unit,
    /// Hidden unless standard error is a terminal.
    live: ProgressBar,
    beat: Duration,
    next_beat: Duration,
    /// The most bytes that any pass has held.
    pub(super) peak_memory: usize,
}

impl Monitor {
    /// For a search that may take so many seconds from now.
    pub(super) fn start(seconds: f64, unit: Unit) -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let live = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let beat = if live.is_hidden() { LOG_BEAT } else { LIVE_BEAT };
        Self { start: Instant::now(), seconds, unit, live, beat, next_beat: beat, peak_memory: 0 }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Stops the search when its time is up.
    pub(super) fn observe(&mut self, progress: &Progress) -> ControlFlow<()> {
        let elapsed = self.elapsed();
        self.peak_memory = self.peak_memory.max(progress.memory);
        if elapsed.as_secs_f64() >= self.seconds {
            return ControlFlow::Break(());
        }
        if elapsed >= self.next_beat {
            self.next_beat = elapsed + self.beat;
            let line = self.describe(elapsed, progress);
            if self.live.is_hidden() { console::note("progress", line) } else { self.live.set_message(line) }
        }
        ControlFlow::Continue(())
    }

    /// What matters most comes first, since a narrow terminal cuts the rest off.
    fn describe(&self, elapsed: Duration, progress: &Progress) -> String {
        let mut parts = vec![format!("{} of {} s", elapsed.as_secs(), self.seconds), format!("pass {}", progress.pass)];
        parts.extend(progress.nearest.iter().map(|(gap, _)| format!("{gap:.1} {} from the goal", self.unit)));
        parts.push(format!("{} states", large(progress.expanded as f64)));
        parts.push(format!("{} waiting", large(progress.open as f64)));
        parts.push(mebibytes(progress.memory));
        parts.join(", ")
    }
}
