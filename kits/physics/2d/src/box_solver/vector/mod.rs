//! The usual move, for a vector of bodies at once and with no branch on any of them.
//!
//! Each body gets the [window](crate::tiles::Windows) of cells around it. It moves less than a tile, so it enters at most
//! one column and one row, and one mask tells whether that stops it. Hazards, goals and ladders are masks too. Bodies at
//! movers or shapes are packed into full vectors for passes of their own. The few that are left are skipped, and take
//! the scalar step.
//!
//! The move is cut into short passes over a strip of bodies. As one loop it is a single chain of some 150 cycles, too long
//! for a CPU to overlap with the next vector's.

mod dispatch;
pub mod flags;
mod ladders;
mod materials;
mod movers;
mod needs;
mod passes;
mod slopes;
mod solver;
mod strip;
mod swept_cells;
mod triggers;
mod walls;
mod windows;

pub use dispatch::VectorKernel;
pub use ladders::VectorLadders;
pub use solver::{VectorOutcome, VectorSolver};
pub use strip::{Rows, STRIP, vectors};
