//! Standard output and standard error. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use lockstride::{Fault, Faults};
use lockstride_host_support::terminal::{printable, printable_json};
use serde::Serialize;

use crate::Failure;
use crate::inputs::{Inputs, redirection};

/// Buffered standard output. Once its reader has closed the pipe, it drops what it is given.
pub(crate) struct Stdout {
    writer: BufWriter<StdoutLock<'static>>,
    is_closed: bool,
    pub(crate) inputs: Inputs,
    /// Whether it is known to be none of the inputs.
    is_checked: bool,
}

impl Stdout {
    pub(crate) fn new(inputs: Inputs) -> Self {
        Self {
            writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            is_closed: false,
            inputs,
            is_checked: false,
        }
    }

    /// One line for a person.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        self.write(|writer| writeln!(writer, "{}", printable(&text.to_string())))
    }

    /// One line of JSON.
    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        self.document(&printable_json(serde_json::to_string(value).map_err(Failure::new)?))
    }

    /// A whole generated file, as it is.
    pub(crate) fn document(&mut self, text: &str) -> Result<(), Failure> {
        self.write(|writer| writeln!(writer, "{}", text.trim_end()))
    }

    pub(crate) fn flush(&mut self) -> Result<(), Failure> {
        self.write(Write::flush)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Refuses a redirection such as `>> town.obj`.
    pub(crate) fn check_is_no_input(&self) -> Result<(), Fault> {
        let input = redirection().and_then(|file| self.inputs.find(&file));
        input.map_or(Ok(()), |path| {
            Err(Fault::in_file(path.to_string_lossy(), "it is an input, and standard output too"))
        })
    }

    fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.is_closed {
            return Ok(());
        }
        if !self.is_checked {
            self.check_is_no_input()?;
            self.is_checked = true;
        }
        match write(&mut self.writer) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            Err(error) => return Err(Failure::new(format!("standard output cannot be written: {error}"))),
        }
        Ok(())
    }
}

/// Prints every fault.
pub(crate) fn report(faults: &Faults) {
    faults.as_slice().iter().for_each(|fault| note("error", fault));
    if faults.is_full() {
        note("note", format_args!("only the first {} faults are shown", Faults::MAX));
    }
}

pub(crate) fn warn(warning: impl Display) {
    note("warning", warning);
}

/// One line on standard error.
pub(crate) fn note(label: &str, text: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{label}: {}\n", printable(&text.to_string())).as_bytes());
}
