//! Standard output and standard error. Unlike `println!`, nothing here panics when the reader has gone.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use serde::Serialize;

use crate::Failure;

/// Buffered standard output. Once its reader has closed the pipe, it drops what it is given.
pub(crate) struct Stdout {
    writer: BufWriter<StdoutLock<'static>>,
    is_closed: bool,
}

impl Stdout {
    pub(crate) fn new() -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, io::stdout().lock()), is_closed: false }
    }

    /// One line for a person.
    pub(crate) fn line(&mut self, text: impl Display) -> Result<(), Failure> {
        self.write(|writer| writeln!(writer, "{}", printable(text)))
    }

    /// One line of JSON.
    pub(crate) fn json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        self.write(|writer| {
            serde_json::to_writer(&mut *writer, value)?;
            writer.write_all(b"\n")
        })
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

    fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.is_closed {
            return Ok(());
        }
        match write(&mut self.writer) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            Err(error) => return Err(Failure::new(format!("standard output cannot be written: {error}"))),
        }
        Ok(())
    }
}

pub(crate) fn warn(warning: impl Display) {
    note("warning", warning);
}

/// One line on standard error.
pub(crate) fn note(label: &str, text: impl Display) {
    // If standard error is gone, there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{label}: {}\n", printable(text)).as_bytes());
}

/// Names come from files, and a control character in one would split its line or drive the terminal.
fn printable(text: impl Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line
}
