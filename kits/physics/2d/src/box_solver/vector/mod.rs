//! The usual move, for a vector of bodies at once and with no branch on any of them.
//!
//! Each body gets the [window](crate::tiles::Windows) of cells around it. It moves less than a tile, so it enters at most
//! one column and one row, and one mask tells whether that stops it. The few for which that is not the whole story are
//! skipped, and left to the scalar step.
//!
//! The move is cut into short passes over a strip of bodies. As one loop it is a single chain of some 150 cycles, too long
//! for a CPU to overlap with the next vector's.

mod dispatch;
mod layers;
mod materials;
mod passes;
mod slopes;
mod solver;
mod strip;
mod swept_cells;

pub use dispatch::VectorKernel;
pub use passes::VectorOutcome;
pub use solver::VectorSolver;
pub use strip::{STRIP, vectors};
