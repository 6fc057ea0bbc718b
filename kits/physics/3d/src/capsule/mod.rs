//! The capsule mover: an upright capsule that walks, falls and slides through a [`Geometry`].
//!
//! It needs no game:
//!
//! ```
//! use lockstride_levels::Mesh;
//! use lockstride_physics_3d::Geometry;
//! use lockstride_physics_3d::capsule::{Body, Mover, Settings};
//!
//! let floor = Geometry::new(&Mesh::from(vec![[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]]]))?;
//! let mover = Mover::new(&Settings::default())?;
//! let mut body = Body::new([0.0, 1.0, 0.0]);
//! for _ in 0..60 {
//!     body.velocity[1] -= 9.81 / 60.0;
//!     let shift = body.velocity.map(|speed| speed / 60.0);
//!     mover.walk(&floor, &mut body, shift);
//! }
//! assert!(body.ground.is_some() && body.position[1].abs() < 1e-6);
//! # Ok::<(), lockstride_engine::Error>(())
//! ```
//!
//! A move is cut into strides far shorter than the radius. Each stride goes to where it wants to be, and is pushed back
//! out of what it finds there until a last look shows it free. If that never happens it stays where it was. So no
//! stride ends inside anything, and none is long enough to pass through.

mod across;
mod air_step;
mod footing;
mod place;
mod planes;
mod recover;
mod rescue;
mod ride;
mod riser;
mod scratch;
mod settings;
mod slide;
mod trip;

use lockstride_engine::{Entity, StandardFloats};

use crate::geometry::Filter;
use crate::{Contact, Geometry};
pub use ride::{Crush, Ride};
pub(crate) use scratch::Scratch;
pub use settings::{Mover, Settings};
use trip::{Gait, Trip};

/// The gap kept from walls and ceilings, in metres. The feet rest on the floor itself.
const SKIN: f32 = 1e-3;
/// How far into its skin a capsule may end a stride.
const TOLERANCE: f32 = SKIN / 2.0;
/// Overlaps and changes of height below this are rounding.
const ROUNDING: f32 = 1e-5;
/// How often a stride is pushed out before it gives up.
const MAX_PUSHES: usize = 6;

/// What the mover knows of a body between moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The feet.
    pub position: [f64; 3],
    /// The mover only takes from it what goes into a surface.
    pub velocity: [f64; 3],
    /// What it stands on. Set it to `None` after a teleport.
    pub ground: Option<Ground>,
    /// The platform that has crushed it, which it passes through until the two are apart.
    pub crushed_by: Entity,
    /// Whether it may be wholly inside a solid, where it touches nothing. Set it after a teleport, and a move will look.
    pub is_displaced: bool,
}

impl Body {
    /// A body at rest, in the air.
    pub fn new(position: [f64; 3]) -> Self {
        Self { position, velocity: [0.0; 3], ground: None, crushed_by: Entity::NONE, is_displaced: true }
    }

    /// Whether it must still be as free as its last move left it.
    fn is_undisturbed(&self, geometry: &Geometry) -> bool {
        !self.is_displaced && !geometry.has_arrivals && geometry.platforms.list().is_empty()
    }

    #[inline]
    fn filter(&self) -> Filter {
        Filter::Without([self.crushed_by; 2])
    }

    /// Its ground, if that is what has crushed it. That still holds it up, or it would drop through a lift that stops.
    #[inline]
    fn crushing_floor(&self) -> Option<Ground> {
        if self.crushed_by == Entity::NONE {
            None
        } else {
            self.ground.filter(|ground| ground.entity == self.crushed_by)
        }
    }
}

/// What a body stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// The normal of the surface. On a stair's edge it is the tread's.
    pub normal: [f32; 3],
    /// The height above the feet from which steps are measured: that of the last point where they had a firm hold.
    pub foothold: f32,
    /// The piece or platform, or [`Entity::NONE`] for the level.
    pub entity: Entity,
}

impl Ground {
    /// Ground that was kept from an earlier move.
    pub fn new(normal: [f32; 3], foothold: f32, entity: Entity) -> Self {
        Self { normal, foothold, entity }
    }
}

/// What a move ran into.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The wall or ceiling that it hit hardest.
    pub bump: Option<Contact>,
    /// How fast it was going into that.
    pub bump_speed: f64,
    /// Whether it is too deep in something to be moved out, and so stayed where it was.
    pub is_embedded: bool,
}

/// A `shift` that is not finite moves nothing.
impl Mover {
    /// Moves a body as one that walks, jumps and falls.
    ///
    /// On the ground it goes by the x and z of `shift` and follows the surface, up and down steps too. A `shift` with a
    /// positive y leaves the ground. Slopes past the limit are walls to it, and it slides down them. In the air, it gets on
    /// to a step that it could have walked up from the ground below.
    #[inline]
    pub fn walk(&self, geometry: &Geometry, body: &mut Body, shift: [f64; 3]) -> Outcome {
        self.travel(geometry, body, shift[0], shift[1], shift[2], Gait::Walk)
    }

    /// Moves a body along whatever it meets, with no regard for slopes or steps. It has ground afterwards only if it was
    /// stopped by some.
    pub fn slide(&self, geometry: &Geometry, body: &mut Body, shift: [f64; 3]) -> Outcome {
        self.travel(geometry, body, shift[0], shift[1], shift[2], Gait::Slide)
    }

    /// Whether the capsule is free of everything, with its feet at a place.
    pub fn fits(&self, geometry: &Geometry, feet: [f64; 3]) -> bool {
        let _floats = StandardFloats::enter();
        Scratch::with(|scratch| {
            let mut body = Body::new(feet);
            let mut trip = Trip::new(self, geometry, scratch, &mut body, Filter::ALL);
            trip.is_free() && !trip.is_swallowed()
        })
    }

    /// Whether a body is in something, further than a move ever leaves it. What has crushed it does not count.
    pub fn is_penetrating(&self, geometry: &Geometry, body: &Body) -> bool {
        let _floats = StandardFloats::enter();
        if body.is_undisturbed(geometry) {
            return false;
        }
        let filter = body.filter();
        let mut body = *body;
        Scratch::with(|scratch| Trip::new(self, geometry, scratch, &mut body, filter).is_penetrating())
    }

    /// Pushes a body out of whatever it is in, and says whether it is free. [`walk`](Self::walk) and
    /// [`slide`](Self::slide) do that too, so this is for a move that may be taken back.
    pub fn depenetrate(&self, geometry: &Geometry, body: &mut Body) -> bool {
        let _floats = StandardFloats::enter();
        if body.is_undisturbed(geometry) {
            return true;
        }
        let filter = body.filter();
        let is_free = Scratch::with(|scratch| {
            let mut trip = Trip::new(self, geometry, scratch, body, filter);
            trip.leave_solid() && (!trip.is_penetrating() || trip.recover())
        });
        body.is_displaced |= !is_free;
        is_free
    }

    /// It takes the parts of the shift one by one, so that they travel in registers.
    fn travel(&self, geometry: &Geometry, body: &mut Body, x: f64, y: f64, z: f64, gait: Gait) -> Outcome {
        let _floats = StandardFloats::enter();
        let filter = body.filter();
        let held = body.crushing_floor();
        let shift = [x, if held.is_some() { 0.0 } else { y }, z].into();
        let outcome = Scratch::with(|scratch| {
            let mut trip = Trip::new(self, geometry, scratch, body, filter);
            if trip.leave_solid() { trip.run(shift, gait) } else { trip.give_up() }
        });
        if held.is_some() {
            body.ground = body.ground.or(held);
            body.velocity[1] = 0.0;
        }
        outcome
    }
}
