//! How a call ends, and which library it was made to.

use std::any::Any;
use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lockstride::{Error, Fault, StandardFloats};

use crate::LockstrideText;
use crate::text::Terminated;

/// Rises when a program built with an older header would no longer work. New functions and statuses do not raise it.
pub const LOCKSTRIDE_ABI_VERSION: u32 = 1;

/// How a call ended.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LockstrideStatus {
    /// It succeeded.
    Ok = 0,
    /// A pointer or a handle is null.
    Null = 1,
    /// The game or the snapshot has been freed, or the entity is gone.
    Stale = 2,
    /// The game or the snapshot is in the middle of another call, on this thread or another.
    Busy = 3,
    /// Nothing has that name.
    Unknown = 4,
    /// An argument is of the wrong type, size or range, or is not UTF-8.
    Invalid = 5,
    /// A file or a JSON text is at fault. The last error has a line for each fault.
    Faults = 6,
    /// A table has no room for more rows.
    Full = 7,
    /// The snapshot is of a game with another fingerprint.
    ForeignSnapshot = 8,
    /// Lockstride has a bug. If the call was changing a game, all that can still be done with that game is to free it.
    Panic = 9,
}

pub(crate) struct Failure {
    status: LockstrideStatus,
    message: String,
}

impl LockstrideStatus {
    pub(crate) fn because(self, message: impl Into<String>) -> Failure {
        Failure { status: self, message: message.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Faults(_) => LockstrideStatus::Faults,
            Error::Unknown(_) => LockstrideStatus::Unknown,
            Error::Stale(_) => LockstrideStatus::Stale,
            Error::Full { .. } => LockstrideStatus::Full,
            Error::ForeignSnapshot => LockstrideStatus::ForeignSnapshot,
            _ => LockstrideStatus::Invalid,
        };
        status.because(error.to_string())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Error::from(fault).into()
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Terminated> = RefCell::new(Terminated::new(""));
}

/// Runs the body of an exported function, so that neither an error nor a panic leaves it.
pub(crate) fn guard(body: impl FnOnce() -> Result<(), Failure>) -> LockstrideStatus {
    let _floats = StandardFloats::enter();
    // What a panic leaves half changed is behind a lock, which it poisons.
    let ended = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(describe(&*panic)));
    let Err(Failure { status, message }) = ended else { return LockstrideStatus::Ok };
    // An exit handler runs after the thread's own variables are gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(Terminated::new(message)));
    status
}

fn describe(panic: &(dyn Any + Send)) -> Failure {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    LockstrideStatus::Panic.because(format!("Lockstride has a bug: {}", cause.unwrap_or("it panicked")))
}

/// The `LOCKSTRIDE_ABI_VERSION` of the library. Compare it with the header's before any other call.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_abi_version() -> u32 {
    LOCKSTRIDE_ABI_VERSION
}

/// The library's release, such as `0.1.0`.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_version() -> LockstrideText {
    LockstrideText::lend(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes())
}

/// Why this thread's last failed call failed, or an empty text. It holds until another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_last_error() -> LockstrideText {
    LAST_ERROR.try_with(|last| last.borrow().text()).unwrap_or(LockstrideText::lend(b"\0"))
}
