//! Why a command stopped.

use lockstride::{Error, Fault, Faults};

/// The faults in the input or the usage, or a file that could not be written.
#[derive(Debug)]
pub(crate) struct Failure(Faults);

impl Failure {
    pub(crate) fn new(message: impl ToString) -> Self {
        Fault::new(message.to_string()).into()
    }
}

impl From<Faults> for Failure {
    fn from(faults: Faults) -> Self {
        Self(faults)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(fault.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Faults(faults) => Self(faults),
            other => Self::new(other),
        }
    }
}

impl From<Failure> for Faults {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
