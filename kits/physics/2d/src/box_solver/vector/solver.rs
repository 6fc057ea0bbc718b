//! What the passes share.

use fearless_simd::Simd;
use lockstride_spatial::lanes::Wide;

use super::strip::{Batch, Strip};
use crate::box_solver::scene::Scene;
use crate::box_solver::settings::Settings;
use crate::tiles::Heightfield;

/// The box solver at one vector width. For each strip of bodies, call [`request`](Self::request) for each of its
/// [`vectors`](super::vectors), then [`solve`](Self::solve), and then [`outcome`](Self::outcome) for each vector.
///
/// It moves a body as [`Request::new`](crate::box_solver::Request::new) does, with `was_grounded` and `was_at_wall`
/// alone changed.
pub struct VectorSolver<'a, S: Simd> {
    pub(super) simd: S,
    pub(super) scene: Scene<'a>,
    pub(super) settings: &'a Settings,
    pub(super) heightfield: Heightfield,
    pub(super) size: [Wide<S>; 2],
    pub(super) dt: Wide<S>,
    /// The speed of the longest move that a window holds.
    pub(super) fastest: Wide<S>,
    pub(super) strip: &'a mut Strip,
    /// A level with shapes has one.
    pub(super) batch: Option<&'a mut Batch>,
}
