//! The tolerances that the parts of the solver share. Lengths are in metres.

/// The gap kept from walls and ceilings, so that a substep starts clear of what the last one slid along. The feet rest
/// on the floor itself.
pub(super) const SKIN: f32 = 1e-3;
/// How far into its skin a capsule may end a substep. With none, it could not settle against a curved wall.
pub(super) const TOLERANCE: f32 = SKIN / 2.0;
/// Overlaps and changes of height below this are rounding.
pub(super) const ROUNDING: f32 = 1e-5;
/// Heights this close count as the same. It covers the part of its skin that a capsule may use.
pub(super) const LEVEL: f32 = 2e-3;
/// A normal with a greater y is level: over the width of a foot, its surface rises by about [`LEVEL`].
pub(super) const FLAT: f32 = 0.999_99;
/// The most rounds of finding contacts and solving their planes in one part of a substep.
pub(super) const MAX_ITERATIONS: usize = 6;
