//! Hooks answered by C.

use std::ffi::c_void;

use lockstride::{Question, Verdict};
use lockstride_host_support::{read_answer, reentry};

use crate::arguments::required;
use crate::status::guard;
use crate::text::Terminated;
use crate::{LockstrideEntity, LockstrideGame, LockstrideStatus, LockstrideText};

/// A hook's question. It holds until the tap returns.
#[repr(C)]
pub struct LockstrideQuestion {
    /// The game that asks, in the middle of its step or call. It is busy, except to the functions that a tap may call.
    pub game: LockstrideGame,
    /// The entity that it is about.
    pub entity: LockstrideEntity,
    /// The hook's name.
    pub hook: LockstrideText,
    /// Its fields as a JSON object, with the changes of those who were asked before.
    pub payload: LockstrideText,
}

/// Returns null to pass, `{"cancel": true, "reason": ..}` or `{"set": {..}}`. Anything else refuses, and sends the
/// event `hook.fault`. The text is read just after the return, so it cannot be on the tap's stack. A tap must not throw
/// or `longjmp`.
pub type LockstrideTap =
    Option<unsafe extern "C" fn(user: *mut c_void, question: &LockstrideQuestion) -> LockstrideText>;

/// Frees a tap's `user`. It must not throw, `longjmp` or call the tap's game.
pub type LockstrideRelease = Option<unsafe extern "C" fn(user: *mut c_void)>;

struct User {
    pointer: *mut c_void,
    release: LockstrideRelease,
}

// SAFETY: only C looks behind the pointer, and only on a thread from which C itself is calling this game.
unsafe impl Send for User {}
// SAFETY: as above. Taps are asked and dropped only by a call that has the game to itself.
unsafe impl Sync for User {}

impl User {
    fn pointer(&self) -> *mut c_void {
        self.pointer
    }
}

impl Drop for User {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: C gave this function for this pointer, which is not used again.
            unsafe { release(self.pointer) };
        }
    }
}

fn ask(game: LockstrideGame, question: &Question, tap: impl FnOnce(&LockstrideQuestion) -> LockstrideText) -> Verdict {
    let hook = Terminated::new(question.hook());
    let payload = Terminated::new(question.payload().to_string());
    let entity = question.entity().to_bits();
    let asked = LockstrideQuestion { game, entity, hook: hook.text(), payload: payload.text() };
    let answer = reentry::lend_world(game.id, question.world(), || tap(&asked));
    if answer.is_null() {
        return Verdict::Pass;
    }
    read_answer(answer.json("answer").ok().as_ref())
}

/// Answers a hook with a function. Higher priorities are asked first, and on a tie the host is asked last.
///
/// `user` and `release` may be null. `release` is called once: when the tap is removed, its game is freed, or this
/// call fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_tap(
    game: LockstrideGame,
    hook: LockstrideText,
    id: LockstrideText,
    priority: f64,
    tap: LockstrideTap,
    user: *mut c_void,
    release: LockstrideRelease,
) -> LockstrideStatus {
    guard(|| {
        let user = User { pointer: user, release };
        let hook = hook.read("hook")?;
        let id = id.read("id")?;
        let tap = required(tap, "tap")?;
        // SAFETY: C promises that the function may be called with this pointer until that is released.
        let answer = move |question: &Question| ask(game, question, |asked| unsafe { tap(user.pointer(), asked) });
        game.change_with_taps(|game, taps| Ok(taps.add(game, hook, id, priority, Box::new(answer))?))
    })
}

/// Removes the host's taps with an id, and gives whether there were any. `found` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_untap(
    game: LockstrideGame,
    id: LockstrideText,
    found: Option<&mut bool>,
) -> LockstrideStatus {
    guard(|| {
        let removed = game.change_with_taps(|game, taps| Ok(taps.remove(game, id.read("id")?)))?;
        found.into_iter().for_each(|found| *found = !removed.is_empty());
        Ok(())
    })
}
