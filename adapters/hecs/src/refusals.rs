use std::fmt;

use lockstride_engine::Error;

/// The changes that the game refused in a [`push`](crate::Mirror::push). All the others were made.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusals(Vec<Refusal>);

pub(crate) type Refusal = (hecs::Entity, Error);

impl Refusals {
    /// The hecs entity of each refused change, and why. There is at least one.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (hecs::Entity, &Error)> {
        self.0.iter().map(|(twin, error)| (*twin, error))
    }

    pub(crate) fn check(refusals: Vec<Refusal>) -> Result<(), Self> {
        if refusals.is_empty() { Ok(()) } else { Err(Self(refusals)) }
    }
}

impl fmt::Display for Refusals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((twin, error), others)) = self.0.split_first() else { return Ok(()) };
        write!(f, "a change to the hecs entity {twin:?} was refused: {error}")?;
        if others.is_empty() { Ok(()) } else { write!(f, " (and {} more)", others.len()) }
    }
}

impl std::error::Error for Refusals {}
