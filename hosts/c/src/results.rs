//! What is given to C. Each function's last result is kept for each thread, so C has nothing to free.

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::text::{LockstrideText, Terminated};

thread_local! {
    static RESULTS: RefCell<BTreeMap<&'static str, Box<dyn Any>>> = RefCell::default();
}

/// Keeps a result in place of the last one of its name.
pub(crate) fn keep(name: &'static str, result: impl Any) {
    let mut result = Some(Box::new(result) as Box<dyn Any>);
    let _ = RESULTS.try_with(|results| result.take().map(|result| results.borrow_mut().insert(name, result)));
    // An exit handler runs after the thread's own variables are gone. Its result must still hold, so it leaks.
    std::mem::forget(result);
}

pub(crate) fn text(name: &'static str, text: impl AsRef<str>) -> LockstrideText {
    let terminated = Terminated::new(text);
    let text = terminated.text();
    keep(name, terminated);
    text
}

pub(crate) fn array<T: 'static>(name: &'static str, items: Vec<T>) -> (*const T, usize) {
    let parts = (items.as_ptr(), items.len());
    keep(name, items);
    parts
}
