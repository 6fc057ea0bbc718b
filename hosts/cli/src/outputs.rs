//! Keeps the outputs of a command off its inputs, and off each other.

use std::path::{Path, PathBuf};

use lockstride::Fault;
use same_file::Handle;

use crate::inputs::{Inputs, identity, redirection};

#[derive(PartialEq)]
enum Place {
    File(Handle),
    /// Where a file is yet to be made.
    New(PathBuf),
}

impl Place {
    /// `None` for a pipe or a device, and for a new file that cannot be made, which is a fault of its own.
    fn of(path: &Path) -> Option<Self> {
        identity(path).map(Self::File).or_else(|| lockstride::write_target(path).ok()?.map(Self::New))
    }
}

/// A slip of the keys must not put a save in place of a level. `outputs` has each flag's path, if it was given.
pub(crate) fn check_apart(
    outputs: &[(&str, &Option<PathBuf>)],
    load: Option<&Path>,
    inputs: &Inputs,
) -> Result<(), Fault> {
    let mut taken = vec![("standard output", redirection().map(Place::File)), ("--load", load.and_then(Place::of))];
    for &(flag, path) in outputs {
        let Some(path) = path else { continue };
        let Some(place) = Place::of(path) else { continue };
        let refuse = |why| Err(Fault::in_file(path.to_string_lossy(), format!("{flag} would overwrite it, and {why}")));
        if let Place::File(file) = &place
            && let Some(input) = inputs.find(file)
        {
            return refuse(format!("the command reads it as {}", input.display()));
        }
        let mut rivals = taken.iter().filter(|(other, _)| (*other, flag) != ("--load", "--save"));
        if let Some((other, _)) = rivals.find(|(_, other)| other.as_ref() == Some(&place)) {
            return refuse(format!("it is given as {other} too"));
        }
        taken.push((flag, Some(place)));
    }
    Ok(())
}
