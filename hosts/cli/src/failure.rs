//! Why a command stopped.

use std::process::ExitCode;

use lockstride::{Error, Fault, Faults};

use crate::console;

/// The faults in the input or the usage, or a file that could not be written.
#[derive(Debug)]
pub(crate) struct Failure(Faults);

impl Failure {
    pub(crate) fn new(message: impl ToString) -> Self {
        Fault::new(message.to_string()).into()
    }

    /// Prints every fault, and gives the exit status.
    pub(crate) fn report(&self) -> ExitCode {
        self.0.as_slice().iter().for_each(|fault| console::note("error", fault));
        if self.0.is_full() {
            console::note("note", format_args!("only the first {} faults are shown", Faults::MAX));
        }
        ExitCode::from(2)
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
