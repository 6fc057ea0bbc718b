//! A game's handle, its steps and what it says of itself.

use lockstride::{Game, Question, Value, Verdict, World};
use lockstride_host_support::{Sources, Taps, reentry};

use crate::arguments::required;
use crate::handles::Handles;
use crate::status::{Failure, guard};
use crate::{LockstrideStatus, LockstrideText, results};

static GAMES: Handles<Loaded> = Handles::new("game");

pub(crate) struct Loaded {
    pub(crate) game: Game,
    pub(crate) sources: Sources,
    pub(crate) taps: CTaps,
}

type CTaps = Taps<Box<dyn Fn(&Question) -> Verdict + Send + Sync>>;

/// The handle of a game. Copies stand for the same game.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LockstrideGame {
    /// It is never used again, and 0 is null.
    pub id: u64,
}

impl LockstrideGame {
    pub(crate) fn new((game, sources): (Game, Sources)) -> Self {
        Self { id: GAMES.insert(Loaded { game, sources, taps: Taps::default() }) }
    }

    pub(crate) fn read<R>(self, work: impl FnOnce(&Game) -> Result<R, Failure>) -> Result<R, Failure> {
        self.read_loaded(|loaded| work(&loaded.game))
    }

    pub(crate) fn read_loaded<R>(self, work: impl FnOnce(&Loaded) -> Result<R, Failure>) -> Result<R, Failure> {
        GAMES.read(self.id, work)
    }

    pub(crate) fn change<R>(self, work: impl FnOnce(&mut Game) -> Result<R, Failure>) -> Result<R, Failure> {
        self.change_with_taps(|game, _| work(game))
    }

    pub(crate) fn change_with_taps<R>(
        self,
        work: impl FnOnce(&mut Game, &mut CTaps) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        GAMES.change(self.id, |Loaded { game, taps, .. }| work(game, taps))
    }

    /// As `read`, for what one of the game's taps may see too.
    pub(crate) fn world<R>(self, work: impl FnOnce(&World) -> Result<R, Failure>) -> Result<R, Failure> {
        reentry::with_world(self.id, |world| match world {
            Some(world) => work(world),
            None => self.read(|game| work(game)),
        })
    }
}

/// The body of a function with one output. That is checked first, so that a call which fails has done nothing.
pub(crate) fn give<T>(out: Option<&mut T>, name: &str, make: impl FnOnce() -> Result<T, Failure>) -> LockstrideStatus {
    guard(|| {
        let out = required(out, name)?;
        *out = make()?;
        Ok(())
    })
}

/// Frees a game with its columns, and releases its taps. Its snapshots stay.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_free(game: LockstrideGame) -> LockstrideStatus {
    guard(|| GAMES.remove(game.id).map(drop))
}

/// Runs one tick. Taps are called on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_step(game: LockstrideGame) -> LockstrideStatus {
    guard(|| {
        game.change_with_taps(|game, taps| {
            let Ok(()) = taps.step(game);
            Ok(())
        })
    })
}

/// Gives the steps completed. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_tick(game: LockstrideGame, tick: Option<&mut u64>) -> LockstrideStatus {
    give(tick, "tick", || game.world(|world| Ok(world.tick())))
}

/// Gives the steps in a second. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_tick_rate(game: LockstrideGame, rate: Option<&mut f64>) -> LockstrideStatus {
    give(rate, "rate", || game.world(|world| Ok(world.tick_rate())))
}

/// Gives a number that changes whenever rows may have come, gone or moved. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_epoch(game: LockstrideGame, epoch: Option<&mut u64>) -> LockstrideStatus {
    give(epoch, "epoch", || game.world(|world| Ok(world.epoch())))
}

/// Gives a hash of all state. The command line prints it as 16 hexadecimal digits.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_hash(game: LockstrideGame, hash: Option<&mut u64>) -> LockstrideStatus {
    give(hash, "hash", || game.read(|game| Ok(game.hash())))
}

/// Gives a hash of the game's files and the simulation version. Peers whose fingerprints are equal can play together.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_fingerprint(game: LockstrideGame, fingerprint: Option<&mut u64>) -> LockstrideStatus {
    give(fingerprint, "fingerprint", || game.read(|game| Ok(game.fingerprint())))
}

/// Gives every kind with its capacity, columns and actions, as `lockstride schema --emit json` does. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_layout(game: LockstrideGame, json: Option<&mut LockstrideText>) -> LockstrideStatus {
    give(json, "json", || game.world(|world| Ok(results::text("layout", Value::of(&world.layout()).to_string()))))
}

/// Gives what was loaded but may not be what its author meant, and then what the last save that was loaded could not
/// keep, a line for each.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_warnings(game: LockstrideGame, lines: Option<&mut LockstrideText>) -> LockstrideStatus {
    let list = |game: &Game| game.warnings().iter().map(|warning| format!("{warning}\n")).collect::<String>();
    give(lines, "lines", || game.read(|game| Ok(results::text("warnings", list(game)))))
}

/// Gives the threads that large tables run on.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_threads(game: LockstrideGame, threads: Option<&mut usize>) -> LockstrideStatus {
    give(threads, "threads", || game.read(|game| Ok(game.threads())))
}

/// Runs large tables on so many threads, the caller's among them. With 0, which is the default, games share a pool of
/// one thread for each core, which lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_set_threads(game: LockstrideGame, threads: usize) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.set_threads(threads)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lockstride_last_error;

    #[test]
    fn a_panic_becomes_a_status_and_leaves_a_game_that_can_only_be_freed() {
        let source = lockstride::Source::new("game", r#"{"kits": []}"#).unwrap();
        let game = LockstrideGame::new(Sources::load(lockstride::loader(), source, Vec::new()).unwrap());
        assert_eq!(lockstride_step(game), LockstrideStatus::Ok);

        assert_eq!(guard(|| game.change(|game| panic!("at tick {}", game.tick()))), LockstrideStatus::Panic);
        assert_eq!(lockstride_last_error().read("error").ok(), Some("Lockstride has a bug: at tick 1"));
        assert_eq!(lockstride_step(game), LockstrideStatus::Panic);
        assert_eq!(lockstride_tick(game, Some(&mut 0)), LockstrideStatus::Panic);
        assert_eq!(lockstride_free(game), LockstrideStatus::Ok);
    }
}
