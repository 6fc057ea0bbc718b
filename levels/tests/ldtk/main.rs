//! LDtk projects, read from memory.
#![cfg(feature = "ldtk")]

mod bad_input;
mod collision;
mod entities;
mod projects;
mod public_projects;
mod support;
