//! The triangle world, and what can be asked of it.

mod capsule_hash;
mod cast;
mod closest;
mod feet;
mod instance;
mod interior;
mod landing;
mod nearby;
mod pairs;
mod placed_capsule;
mod pose;
mod prefetch;
mod query;
mod region;
mod scatter;
mod scratch;
mod triangles;
mod view;

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;
use glam::DVec3;
use lockstride_engine::{Entity, Error, Simd, StandardFloats, math};
use lockstride_levels::{Mesh, Triangle};
use lockstride_spatial::lanes;
use lockstride_spatial::layers::Layer;

use crate::cell_grid::CellGrid;
use crate::shape::{Shape, Tag};
pub use capsule_hash::CapsuleHash;
pub(crate) use cast::Cast;
pub(crate) use closest::{ContactPoint, Hull};
pub(crate) use feet::{Feet, Foot, Tops};
pub(crate) use instance::{Instance, Instances};
pub(crate) use landing::{Highest, LANDING_SLACK, Landing, Landings};
pub(crate) use nearby::Nearby;
pub(crate) use pairs::Pairs;
pub use placed_capsule::PlacedCapsule;
pub(crate) use pose::Pose;
pub use query::{Capsule, Contact, Hit};
pub(crate) use region::Region;
pub(crate) use scratch::reserve_scratch;
pub(crate) use view::Filter;
pub use view::View;

/// All that a capsule collides with: the level, and a game's pieces and platforms. Triangles collide from both sides.
///
/// A game that has the kit `physics.world` has one as a resource. It also works with no game:
///
/// ```
/// use lockstride_levels::Mesh;
/// use lockstride_physics_3d::Geometry;
///
/// let floor = Geometry::new(&Mesh::from(vec![[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]]]))?;
/// let hit = floor.raycast([0.0, 2.0, 0.0], [0.0, -1.0, 0.0], 10.0).unwrap();
/// assert!((hit.distance - 2.0).abs() < 1e-6 && hit.normal == [0.0, 1.0, 0.0]);
/// # Ok::<(), lockstride_engine::Error>(())
/// ```
#[derive(Debug)]
pub struct Geometry {
    pub(crate) level: Instance,
    /// Of the level.
    pub(crate) cells: CellGrid,
    pub(crate) pieces: Instances,
    pub(crate) platforms: Instances,
    pub(crate) water_level: Option<f64>,
    /// The moves that platforms make in a second.
    pub(crate) tick_rate: f64,
    /// Whether a piece or a platform was spawned or teleported for this step, and so may have come down around a body.
    pub(crate) has_arrivals: bool,
    pub(crate) simd: Level,
}

impl Geometry {
    /// Prepares a static level.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are too many triangles, or a corner is too far out or not finite.
    pub fn new(level: &Mesh) -> Result<Self, Error> {
        let _floats = StandardFloats::enter();
        Self::with_solids(level, &[], 0, 0..0)
    }

    /// See [`Shape::of_level`].
    pub(crate) fn with_solids(level: &Mesh, tags: &[Tag], solid: usize, loose: Range<usize>) -> Result<Self, Error> {
        Shape::check(level.triangles()).map_err(Error::Invalid)?;
        let shape = Arc::new(Shape::of_level(level.triangles(), tags, solid, loose));
        Ok(Self {
            cells: CellGrid::new(&shape),
            level: Instance {
                entity: Entity::NONE,
                shape,
                pose: Pose::IDENTITY,
                before: Pose::IDENTITY,
                material: None,
                layer: Layer::NONE,
            },
            pieces: Instances::default(),
            platforms: Instances::default(),
            water_level: None,
            tick_rate: 0.0,
            has_arrivals: false,
            simd: lanes::level(Simd::Auto).unwrap_or(lanes::portable()),
        })
    }

    /// The least and the greatest corner of the static level, if it has any triangles.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        (!self.level.shape.leaves.is_empty()).then(|| self.level.shape.bounds.map(DVec3::into))
    }

    /// The same for the level with its pieces, and with all that its platforms passed through in the last step.
    pub fn extent(&self) -> Option<[[f64; 3]; 2]> {
        let boxes = self.pieces.bvh().outline().chain(self.platforms.bvh().outline());
        let boxes = boxes.map(|it| [it.min, it.max].map(|corner| corner.as_dvec3().into())).chain(self.bounds());
        boxes.reduce(|[least, most]: [[f64; 3]; 2], [low, high]| {
            [from_fn(|axis| math::min(least[axis], low[axis])), from_fn(|axis| math::max(most[axis], high[axis]))]
        })
    }

    /// A number that grows whenever a piece comes or goes, so that a cache of queries knows when it is stale. Platforms do
    /// not count: see [`has_platforms_in`](Self::has_platforms_in).
    ///
    /// It may differ between two games in the same state, so it must change no result.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.pieces.revision
    }

    /// Whether the game has any platforms.
    #[inline]
    pub fn has_platforms(&self) -> bool {
        !self.platforms.list().is_empty()
    }

    /// Whether a piece or a platform has been put somewhere in this tick, which may be around a body.
    #[inline]
    pub fn has_arrivals(&self) -> bool {
        self.has_arrivals
    }

    /// The level's `waterLevel`: the height below which all is water.
    pub fn water_level(&self) -> Option<f64> {
        self.water_level
    }

    /// Every triangle that collides, where it is now. Those with no area are gone, and very long ones are in parts.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.level_faces().chain(self.piece_faces()).chain(self.platform_faces()).map(|(triangle, _)| triangle)
    }
}
