//! Lets a callback in another language read the game that is calling it.
//!
//! That game is borrowed for its step or call, and the callback comes back through the host's ordinary entry points,
//! which have only a handle of it. So the question's world is put on a stack of the thread's for as long as the
//! callback runs. A game is known there by any number that the host tells its games apart by.

use std::cell::Cell;
use std::ptr;

use lockstride_engine::World;

/// A game that is waiting for a callback on this thread. There are several if a callback steps another game.
struct Frame<'a> {
    game: u64,
    world: &'a World,
    outer: *const Frame<'static>,
}

thread_local! {
    static INNERMOST: Cell<*const Frame<'static>> = const { Cell::new(ptr::null()) };
}

/// It leaves the stack even if the callback panics.
impl Drop for Frame<'_> {
    fn drop(&mut self) {
        INNERMOST.set(self.outer);
    }
}

/// Runs a callback, during which [`with_world`] finds the world of its game.
pub fn lend_world<R>(game: u64, world: &World, callback: impl FnOnce() -> R) -> R {
    let frame = Frame { game, world, outer: INNERMOST.get() };
    INNERMOST.set(ptr::from_ref(&frame).cast());
    callback()
}

/// Runs `read` with a game's world if this thread is inside one of that game's callbacks, and with `None` if it is not.
#[expect(unsafe_code, reason = "a borrow that passes through foreign frames")]
pub fn with_world<R>(game: u64, read: impl FnOnce(Option<&World>) -> R) -> R {
    // SAFETY: each frame is a local of a `lend_world` further up this thread's stack, which neither moves it nor
    // returns before it is unlinked. So it and its world outlive `read`, whose result cannot borrow from them.
    let follow = |frame: *const Frame<'static>| unsafe { frame.as_ref() };
    let mut frames = std::iter::successors(follow(INNERMOST.get()), |frame| follow(frame.outer));
    read(frames.find(|frame| frame.game == game).map(|frame| frame.world))
}
