//! Text as C has it.

use std::ffi::{CStr, c_char};

/// UTF-8 that ends in a zero byte.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct LockstrideText(*const c_char);

impl LockstrideText {
    /// For C to read while the bytes live.
    pub(crate) fn lend(terminated: &[u8]) -> Self {
        debug_assert_eq!(terminated.last(), Some(&0));
        Self(terminated.as_ptr().cast())
    }

    /// `None` if it is null.
    pub(crate) fn as_c_str(&self) -> Option<&CStr> {
        // SAFETY: C promises that a text which is not null ends in a zero byte, and holds still during the call.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0) })
    }

    pub(crate) fn is_null(self) -> bool {
        self.0.is_null()
    }
}

/// A text that C can read. Unlike a `CString`, it may be moved while C points to it.
pub(crate) struct Terminated(Vec<u8>);

impl Terminated {
    pub(crate) fn new(text: impl AsRef<str>) -> Self {
        let mut bytes = text.as_ref().replace('\0', "\u{fffd}").into_bytes();
        bytes.push(0);
        Self(bytes)
    }

    pub(crate) fn text(&self) -> LockstrideText {
        LockstrideText::lend(&self.0)
    }
}
