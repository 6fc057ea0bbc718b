//! The stage `collision`: platforms carry and push a body, and then the capsule solver takes it along its velocity,
//! and along those of its layers and of a conveyor.

use glam::DVec3;
use lockstride_engine::{Entity, math};
use lockstride_physics_3d::capsule::{Body, Mover, Outcome, Ride};

use super::jolt;
use super::velocity::Steering;
use crate::layer::Layer;
use crate::scene::Scene;
use crate::surface;

/// A body after its move, and how it got there.
pub(super) struct Motion {
    pub(super) body: Body,
    pub(super) ride: Ride,
    pub(super) outcome: Outcome,
    /// What it stood on before.
    pub(super) old_ground: Option<Entity>,
    /// Its upward velocity before, with that of its layers.
    pub(super) old_rise: f64,
    /// Its [jolt], if anything has a use for that.
    pub(super) jolt: Option<f32>,
}

/// The ride comes first, since the platforms have moved already.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn collision<const IS_PLAIN: bool>(
    scene: &Scene,
    row: usize,
    mut body: Body,
    solver: &Mover,
    steering: &Steering,
) -> Motion {
    let old_ground = body.ground.map(|ground| ground.entity);
    let mut old_rise = body.velocity[1];
    if !IS_PLAIN {
        body = scene.lazy.with_material(body, row);
    }
    let layer = if IS_PLAIN { None } else { scene.lazy.layer(row, solver.frame()) };
    // An override takes the place of its own move.
    let own_shift =
        if layer.is_some_and(|it| it.overrides()) { [0.0; 3] } else { body.velocity.map(|speed| speed * scene.dt) };
    let ride = solver.ride_before(scene.geometry, &mut body, own_shift);

    // A platform that has caught the body has ended its flight.
    let mut lag = if body.velocity[1] == old_rise { steering.lag } else { 0.0 };
    let mut outside = DVec3::ZERO;
    if !IS_PLAIN {
        let layer = layer.unwrap_or(Layer::NONE);
        layer.slow(&mut body);
        lag *= layer.kept;
        old_rise = old_rise * layer.kept + layer.velocity.y;
        let carried = layer.velocity + surface::conveyor(scene, &body, solver.frame());
        if carried != DVec3::ZERO {
            outside += carried * scene.dt;
        }
    }
    let shift = shift(body.velocity, lag, scene.dt, outside);
    let unaided = body.position[1] + shift.y;
    let mut jolt = None;
    let minds_jolts = scene.minds_jolts(row);
    let mut outcome = if minds_jolts | (ride.advance != [0.0; 3]) {
        let before = body;
        let outcome = walk_on(scene, solver, &mut body, shift, ride.advance.into());
        jolt = minds_jolts.then(|| jolt::measure(&before, &body, shift.y));
        outcome
    } else {
        solver.walk(scene.geometry, &mut body, shift.into())
    };
    pay_for_slope(&mut body, unaided, steering.lift);
    if !IS_PLAIN {
        layer.inspect(|layer| layer.add_to_bump(&mut outcome));
        let spared = body.position[1] - unaided;
        let fall = if old_ground.is_none() { impact_speed(old_rise, 2.0 * lag / scene.dt, spared) } else { 0.0 };
        surface::throw(scene, &mut body, fall);
    }
    Motion { body, ride, outcome, old_ground, old_rise, jolt }
}

/// How far a body with a velocity is to go in this step. `outside` is what is added to its own way.
#[inline(always)]
pub(super) fn shift(velocity: [f64; 3], lag: f64, dt: f64, outside: DVec3) -> DVec3 {
    (DVec3::from(velocity) + DVec3::Y * lag) * dt + outside
}

/// Makes the rest of a `shift`, of which a body has made an `advance` beside a platform. What it runs into takes none of that speed.
#[inline(never)]
fn walk_on(scene: &Scene, solver: &Mover, body: &mut Body, shift: DVec3, advance: DVec3) -> Outcome {
    if advance == DVec3::ZERO {
        return solver.walk(scene.geometry, body, shift.into());
    }
    body.velocity = (DVec3::from(body.velocity) - advance / scene.dt).into();
    let outcome = solver.walk(scene.geometry, body, (shift - advance).into());
    body.velocity = (DVec3::from(body.velocity) + advance / scene.dt).into();
    outcome
}

/// A fall that the ground has `spared` some of its step never reached the `rise` that it would have ended with. A bounce
/// from that would be higher than the last.
fn impact_speed(rise: f64, gravity: f64, spared: f64) -> f64 {
    if rise < 0.0 { math::max(rise * rise - 2.0 * gravity * math::max(spared, 0.0), 0.0).sqrt() } else { 0.0 }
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
