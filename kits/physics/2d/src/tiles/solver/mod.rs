//! The full solver, which moves a box among shapes of any sort at any speed.
//!
//! The broad phase gathers what is near as trapezoids, whole tiles and movers too. A move in x is cut wherever a side of
//! the box passes a side of a trapezoid. Within such a slab the box is over or under the same ones throughout, and its
//! gap to each is linear in x. So the end of the slab decides where it goes, and one division gives the time of impact.
//! The cuts follow the geometry, and there are no substeps of a fixed length.

mod broad_phase;
mod fall;
mod moves;
mod slab;
mod state;
mod walk;

pub(crate) use state::{Blocker, Corners, Footing, ShapeSolver};
