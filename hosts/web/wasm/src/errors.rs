//! Errors and faults as the JSON of ../src/error.ts.

use lockstride::{Error, Fault, Value};

pub(crate) fn describe_error(error: &Error) -> Value {
    let (code, faults) = match error {
        Error::Faults(faults) => ("faults", faults.as_slice()),
        Error::Unknown(_) => ("unknown", &[][..]),
        Error::Stale(_) => ("stale", &[][..]),
        Error::Full { .. } => ("full", &[][..]),
        _ => ("invalid", &[][..]),
    };
    let faults = faults.iter().map(describe_fault).collect();
    Value::object([("code", code.into()), ("message", error.to_string().into()), ("faults", faults)])
}

pub(crate) fn describe_fault(fault: &Fault) -> Value {
    let (line, column) = fault.position().map(|(line, column)| (line as u64, column as u64)).unzip();
    Value::object([
        ("file", fault.file().into()),
        ("line", line.into()),
        ("column", column.into()),
        ("path", fault.path().into()),
        ("message", fault.message().into()),
    ])
}
