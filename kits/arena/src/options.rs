//! What the shapes' constructors refuse.

/// The largest coordinate, length or speed. Products of a few of them are still far from overflow.
pub(crate) const MAX: f64 = 1e9;
/// The shortest length that a shape may have.
pub(crate) const MIN_LENGTH: f64 = 1e-3;

/// An option that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{option}: {cause}")]
#[non_exhaustive]
pub struct OptionError {
    /// The option as a game file has it, such as `rings[1].sections`.
    pub option: String,
    /// What is wrong with it.
    pub cause: String,
}

impl OptionError {
    pub(crate) fn new(option: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { option: option.into(), cause: cause.into() }
    }
}

pub(crate) fn within(option: &str, numbers: &[f64], least: f64, most: f64) -> Result<(), OptionError> {
    match numbers.iter().find(|number| !(least..=most).contains(*number)) {
        Some(number) => Err(OptionError::new(option, format!("must be from {least} to {most}, not {number:?}"))),
        None => Ok(()),
    }
}

pub(crate) fn count(option: &str, count: usize, most: usize) -> Result<(), OptionError> {
    let cause = || format!("there must be from 1 to {most}, not {count}");
    if (1..=most).contains(&count) { Ok(()) } else { Err(OptionError::new(option, cause())) }
}

pub(crate) fn rectangle(origin: [f64; 2], size: [f64; 2]) -> Result<(), OptionError> {
    within("origin", &origin, -MAX, MAX)?;
    within("size", &size, MIN_LENGTH, MAX)
}
