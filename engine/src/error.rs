use lockstride_schema::{Fault, Faults, unknown};

use crate::Entity;

/// Why a call failed. A failed call leaves the game as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or a JSON value is at fault. Each fault names its place.
    #[error(transparent)]
    Faults(#[from] Faults),
    /// Nothing has that name. The message suggests one that is near.
    #[error("{0}")]
    Unknown(String),
    /// The handle's entity is gone, or never was.
    #[error("entity {0} does not exist")]
    Stale(Entity),
    /// A table has no room for more rows.
    #[error("the kind `{kind}` needs room for {needed} and has it for {capacity}; raise its `capacity`")]
    #[non_exhaustive]
    Full {
        /// The table's kind.
        kind: String,
        /// The rows it would have had.
        needed: usize,
        /// The most rows it holds.
        capacity: usize,
    },
    /// An argument is of the wrong type, size or range.
    #[error("{0}")]
    Invalid(String),
    /// The snapshot was taken of a game with another [fingerprint](crate::Game::fingerprint).
    #[error("the snapshot is of another game, or of this one with other mods")]
    ForeignSnapshot,
}

impl Error {
    pub(crate) fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::Unknown(unknown(what, name, known))
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Faults(fault.into())
    }
}
