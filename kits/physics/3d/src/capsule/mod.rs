//! The capsule mover: a capsule that walks, falls and slides through a [`Geometry`].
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
//! A move is cut into substeps far shorter than the radius. Each goes to where it wants to be, and is pushed back out
//! of what it finds there until a last test shows it free. If that never happens it stays where it was. So no substep
//! ends inside anything, and none is long enough to tunnel.

mod across;
mod air_step;
mod body;
mod depenetration;
mod footing;
mod open_floor;
mod place;
mod planes;
mod platform_move;
mod rescue;
mod ride;
mod riser;
mod room;
mod scratch;
mod settings;
mod slide;
mod solver;
mod substep;
mod tilt;
mod tolerances;
mod walkers;

use lockstride_engine::StandardFloats;

use crate::Geometry;
pub use body::{Body, Ground, Outcome};
pub use ride::{Crush, Ride};
use scratch::Scratch;
pub use settings::{Mover, Settings};
use solver::{Gait, Solver};
pub use walkers::Walkers;

/// A `shift` that is not finite moves nothing.
impl Mover {
    /// Moves a body as one that walks, jumps and falls.
    ///
    /// On the ground it goes by the x and z of `shift` and follows the surface, up and down steps too. A `shift` with a
    /// positive y leaves the ground. Slopes past the limit are walls to it, and it slides down them. In the air, it
    /// gets on to a step that it could have walked up from the ground below.
    #[inline]
    pub fn walk(&self, geometry: &Geometry, body: &mut Body, shift: [f64; 3]) -> Outcome {
        self.travel(geometry, body, shift[0], shift[1], shift[2], Gait::Walk)
    }

    /// Moves a body along whatever it meets, with no regard for slopes or steps. It has ground afterwards only if it
    /// was stopped by some.
    pub fn slide(&self, geometry: &Geometry, body: &mut Body, shift: [f64; 3]) -> Outcome {
        self.travel(geometry, body, shift[0], shift[1], shift[2], Gait::Slide)
    }

    /// Whether no platform is near enough to carry, push or touch a body that stays where it is.
    #[inline]
    pub fn is_clear_of_platforms(&self, geometry: &Geometry, body: &Body) -> bool {
        let _floats = StandardFloats::enter();
        let origin = body.position.into();
        // A look at the top of a step goes one radius further than the foot does.
        let region = self.walk_region(origin, body.ground, self.hull.radius).union(&self.ride_region(origin));
        !geometry.platforms.touch(geometry.simd, self.view(geometry).world_corners(&region))
    }

    /// Whether the capsule is free of everything, with its feet at a place.
    pub fn fits(&self, geometry: &Geometry, feet: [f64; 3]) -> bool {
        let _floats = StandardFloats::enter();
        Scratch::with(|scratch| {
            let mut body = Body::new(feet);
            let mut solver = Solver::new(self, self.view(geometry), scratch, &mut body);
            solver.is_free() && !solver.is_inside_solid()
        })
    }

    /// Whether a body is in something, further than a move ever leaves it. What has crushed it does not count.
    pub fn is_penetrating(&self, geometry: &Geometry, body: &Body) -> bool {
        let _floats = StandardFloats::enter();
        if body.is_undisturbed(geometry) {
            return false;
        }
        let view = self.view_for(geometry, body);
        let mut body = *body;
        Scratch::with(|scratch| Solver::new(self, view, scratch, &mut body).is_penetrating())
    }

    /// Pushes a body out of whatever it is in, and says whether it is free. [`walk`](Self::walk) and
    /// [`slide`](Self::slide) do that too, so this is for a move that may be taken back.
    pub fn depenetrate(&self, geometry: &Geometry, body: &mut Body) -> bool {
        let _floats = StandardFloats::enter();
        if body.is_undisturbed(geometry) {
            return true;
        }
        let view = self.view_for(geometry, body);
        let is_free = Scratch::with(|scratch| {
            let mut solver = Solver::new(self, view, scratch, body);
            solver.leave_solid() && (!solver.is_penetrating() || solver.depenetrate())
        });
        body.is_displaced |= !is_free;
        is_free
    }

    /// It takes the parts of the shift one by one, so that they travel in registers.
    fn travel(&self, geometry: &Geometry, body: &mut Body, x: f64, y: f64, z: f64, gait: Gait) -> Outcome {
        let _floats = StandardFloats::enter();
        let view = self.view_for(geometry, body);
        let held = body.crushing_floor();
        let shift = [x, if held.is_some() { 0.0 } else { y }, z].into();
        let outcome = Scratch::with(|scratch| {
            let mut solver = Solver::new(self, view, scratch, body);
            if solver.leave_solid() { solver.run(shift, gait) } else { solver.give_up() }
        });
        if held.is_some() {
            body.ground = body.ground.or(held);
            body.velocity[1] = 0.0;
        }
        outcome
    }
}
