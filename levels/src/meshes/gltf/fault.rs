//! Where in a document something is wrong.

use crate::source::excerpt;

/// An error or a warning, short of its file.
pub(super) struct Fault {
    pub(super) place: String,
    pub(super) cause: String,
}

impl Fault {
    pub(super) fn at(place: impl FnOnce() -> String) -> impl FnOnce(String) -> Fault {
        |cause| Fault { place: place(), cause }
    }
}

/// One step of a fault's place.
pub(super) fn label(what: &str, index: usize, name: &Option<Box<str>>) -> String {
    match name {
        Some(name) => format!(": {what} {index} {}", excerpt(name)),
        None => format!(": {what} {index}"),
    }
}
