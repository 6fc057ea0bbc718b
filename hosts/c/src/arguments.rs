//! What C passes in, checked as far as it can be.

use std::borrow::Cow;

use lockstride::{Source, Value};

use crate::status::{Failure, guard};
use crate::{LockstrideStatus, LockstrideText, results};

impl LockstrideText {
    pub(crate) fn read(&self, argument: &str) -> Result<&str, Failure> {
        let text = required(self.as_c_str(), argument)?;
        text.to_str().map_err(|_| LockstrideStatus::Invalid.because(format!("`{argument}` is not UTF-8")))
    }

    pub(crate) fn json(&self, argument: &str) -> Result<Value, Failure> {
        Ok(Value::from_source(&Source::new(argument, self.read(argument)?)?)?)
    }
}

pub(crate) fn required<T>(pointer: Option<T>, argument: &str) -> Result<T, Failure> {
    pointer.ok_or_else(|| null(argument))
}

/// # Safety
/// Unless it is null, `first` points to `count` items that hold still for `'a`.
pub(crate) unsafe fn array<'a, T>(first: *const T, count: usize, argument: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        Ok(&[])
    } else if first.is_null() {
        Err(null(argument))
    } else if !first.is_aligned() || count > isize::MAX as usize / size_of::<T>() {
        Err(LockstrideStatus::Invalid.because(format!("`{argument}` is misaligned, or its count is impossible")))
    } else {
        // SAFETY: it is aligned, not null and not too long, and the caller promises the rest.
        Ok(unsafe { std::slice::from_raw_parts(first, count) })
    }
}

/// As [`array`], for items of 64-bit numbers. 32-bit Windows aligns those to only four bytes on the stack and in .NET.
///
/// # Safety
/// As for [`array`].
pub(crate) unsafe fn wide_array<'a, T: Copy>(
    first: *const T,
    count: usize,
    argument: &str,
) -> Result<Cow<'a, [T]>, Failure> {
    #[derive(Clone, Copy)]
    #[repr(C, packed(4))]
    struct Loose<T>(T);

    // SAFETY: the caller promises the items, and a `Loose<T>` is a `T` that needs less alignment.
    unsafe {
        if first.is_aligned() {
            array(first, count, argument).map(Cow::Borrowed)
        } else {
            Ok(array(first.cast::<Loose<T>>(), count, argument)?.iter().map(|item| item.0).collect())
        }
    }
}

pub(crate) fn null(argument: &str) -> Failure {
    LockstrideStatus::Null.because(format!("`{argument}` is null"))
}

/// Gives one field of a JSON object, such as a payload: a string without its quotes and escapes, or else its JSON.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_json_field(
    json: LockstrideText,
    key: LockstrideText,
    value: Option<&mut LockstrideText>,
) -> LockstrideStatus {
    guard(|| {
        let object = json.json("json")?;
        let key = key.read("key")?;
        let value = required(value, "value")?;
        let keys = object.as_object().unwrap_or_default().iter().map(|(key, _)| key);
        let unknown = || LockstrideStatus::Unknown.because(lockstride::schema::unknown("field", key, keys));
        let field = object.get(key).ok_or_else(unknown)?;
        *value = results::text("json_field", field.as_str().map_or_else(|| field.to_string(), str::to_owned));
        Ok(())
    })
}
