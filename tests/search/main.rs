//! Solving and mapping levels, through the public API.

mod limits;
mod reach;
mod solve;
mod support;
