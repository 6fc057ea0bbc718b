//! The stage `collision`: platforms carry and push a body, and then the capsule solver takes it along its velocity.

use glam::{DVec2, DVec3};
use lockstride_engine::{Entity, math};
use lockstride_physics_3d::capsule::{Body, Outcome, Ride};

use super::velocity::Steering;
use crate::scene::Scene;

/// A body after its move, and how it got there.
pub(super) struct Motion {
    pub(super) body: Body,
    pub(super) ride: Ride,
    pub(super) outcome: Outcome,
    /// What it stood on before.
    pub(super) old_ground: Option<Entity>,
    /// Its upward velocity before.
    pub(super) old_rise: f64,
}

/// `jostle` is the x and z by which a crowd shifts it. The ride comes first, since the platforms have moved already.
#[inline(always)]
pub(super) fn collision(scene: &Scene, mut body: Body, height: f32, steering: &Steering, jostle: DVec2) -> Motion {
    let solver = scene.solver.with_height(height);
    let old_ground = body.ground.map(|ground| ground.entity);
    let old_rise = body.velocity[1];
    let ride = solver.ride(scene.geometry, &mut body);

    // A platform that has caught the body has ended its flight.
    let lag = if body.velocity[1] == old_rise { steering.lag } else { 0.0 };
    let shift = (DVec3::from(body.velocity) + DVec3::Y * lag) * scene.dt + DVec3::new(jostle.x, 0.0, jostle.y);
    let unaided = body.position[1] + shift.y;
    let outcome = solver.walk(scene.geometry, &mut body, shift.into());
    pay_for_slope(&mut body, unaided, steering.lift);
    Motion { body, ride, outcome, old_ground, old_rise }
}

/// A slope that lifts a rising body takes the height out of its speed, so that no ramp boosts a jump.
#[inline]
fn pay_for_slope(body: &mut Body, unaided: f64, lift: f64) {
    let gained = body.position[1] - unaided;
    let rise = body.velocity[1];
    if (rise > 0.0) & (gained > 1e-4) & (lift < 0.0) {
        body.velocity[1] = math::max(rise * rise + 2.0 * lift * gained, 0.0).sqrt();
    }
}
