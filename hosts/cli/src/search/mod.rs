//! `lockstride solve` and `lockstride reach`.

mod figures;
mod kept_files;
mod monitor;
mod options;
mod reach;
mod session;
mod solve;
mod traps;

pub(crate) use reach::Reach;
pub(crate) use solve::Solve;
