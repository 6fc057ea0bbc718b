//! Solving and mapping levels.

use std::ffi::c_void;

use lockstride::Value;
use lockstride_host_support::{Search, SearchJob};

use crate::arguments::required;
use crate::game::{Loaded, give};
use crate::status::Failure;
use crate::text::Terminated;
use crate::{LockstrideGame, LockstrideStatus, LockstrideText, results};

/// Hears how far a search has come, as JSON that holds until it returns, and says whether to go on. It must not throw
/// or `longjmp`.
pub type LockstrideProgress = Option<unsafe extern "C" fn(user: *mut c_void, json: LockstrideText) -> bool>;

/// The limits of a search, and who hears of it.
#[repr(C)]
pub struct LockstrideSearch {
    /// The most time that it may take, above 0.
    pub seconds: f64,
    /// The most bytes for its states, or 0 for 1 GiB.
    pub memory: usize,
    /// Called on the searching thread, at the start and then ten times a second. It may be null.
    pub progress: LockstrideProgress,
    /// Given to `progress`.
    pub user: *mut c_void,
}

/// Searches for input that takes the `player` from the present state to a goal, and gives JSON with `solved` and the
/// `route`. It plays copies of the game, which is free meanwhile. A game with taps is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_solve(
    game: LockstrideGame,
    options: Option<&LockstrideSearch>,
    json: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    // SAFETY: C promises the options.
    give(json, "json", || Ok(results::text("solve", unsafe { run(game, Search::Solve, options) }?)))
}

/// As `lockstride_solve`, to map where the `player` can get. Its JSON has `goal`, `unreached`, `traps` and `swept`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_reach(
    game: LockstrideGame,
    options: Option<&LockstrideSearch>,
    json: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    // SAFETY: C promises the options.
    give(json, "json", || Ok(results::text("reach", unsafe { run(game, Search::Reach, options) }?)))
}

/// # Safety
/// `progress` may be called with `user`.
unsafe fn run(game: LockstrideGame, search: Search, options: Option<&LockstrideSearch>) -> Result<String, Failure> {
    let &LockstrideSearch { seconds, memory, progress, user } = required(options, "options")?;
    let job = game.read_loaded(|Loaded { game, sources, taps }| Ok(SearchJob::new(game, sources, taps)?))?;
    let report = |figures: &Value| {
        let json = Terminated::new(figures.to_string());
        // SAFETY: the caller promises it.
        progress.is_none_or(|progress| unsafe { progress(user, json.text()) })
    };
    Ok(job.run(search, seconds, memory, report)?.to_string())
}
