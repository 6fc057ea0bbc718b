//! Sliding down slopes that are too steep to stand on.

use glam::DVec3;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, math};
use lockstride_modes::{Modes, WALK};

use crate::settings::settings;
use crate::specs::driven;
use crate::vectors::{Vectors, capped, level};
use crate::wall::{self, Face};

/// How near a slope must be for a slide to start, in metres.
const TOUCHING: f64 = 0.02;

settings! {
    /// On a slope that is too steep to stand on. Input steers across it, and `jump` leaps off.
    struct Slide {
        /// The top speed, in m/s.
        speed = 12.0,
        /// A steeper face is a wall, down which a character falls. In degrees.
        max_slope = 80.0,
        /// Across the slope, in m/s².
        steer = 8.0,
        /// How fast a leap leaves the slope, in m/s.
        jump_speed = 4.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Slide {
    fn spec(&self) -> MoveSpec {
        driven("slide", self.enabled)
            .with("speed", self.speed)
            .with("jumpSpeed", self.jump_speed)
            .with("accel", self.steer)
            .with("drag", 0.0)
            .with_list("notFrom", &["fly", "swim", "space", "climb", "ledge", "dash", "grapple", "grind"])
            .cued("slope")
            .priority(0)
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        let Candidates { world, positions, last_positions, velocities, .. } = *candidates;
        let fall = FreeFall::new(world.resource(), world.dt());
        candidates.mark(|row| fall.is_deflected(positions[row][1] - last_positions[row][1], velocities[row][1]));
        candidates.mark_touching();
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let rise = actor.velocity().y;
        let is_at_slope = rise < 0.0 && actor.contact().y > 0.01;
        is_at_slope || FreeFall::new(actor.modes, actor.dt).is_deflected(actor.feet().y - actor.last_position[1], rise)
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        // Rolling off the rim of a box is no slide.
        let face = self.slope(actor).filter(|face| !face.is_edge && face.gap < TOUCHING);
        face.inspect(|face| face.keep_in(state)).is_some()
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        let velocity = actor.velocity();
        let dt = actor.dt;
        let Some(face) = self.slope(actor) else { return actor.fall(velocity) };
        face.keep_in(&mut actor.state);
        let along = |velocity: DVec3| velocity - face.normal * math::min(velocity.dot(face.normal), 0.0);
        if actor.jumps() {
            return actor.let_go(along(velocity) + face.normal * actor.rates.jump_speed);
        }
        let across = DVec3::Y.cross(level(face.normal));
        let steered =
            velocity * libm::exp(-actor.mode.drag * dt) + across * (actor.way().dot(across) * actor.mode.accel * dt);
        let pushed = steered.with_y(actor.rates.fall(steered.y, None));
        let velocity = capped(if face.gap < TOUCHING { along(pushed) } else { pushed }, actor.speed());
        actor.body.velocity = velocity.into();
        actor.slide(velocity * dt);
        // Only a walker is held by a wedge, and only its fall lands on the floor itself.
        if actor.body.ground.is_some() || actor.velocity().length() < 0.5 * velocity.length() {
            actor.walk(DVec3::NEG_Y * TOUCHING);
        }
        if actor.body.ground.is_some() {
            actor.finish();
        }
    }
}

impl Slide {
    fn slope(&self, actor: &Actor) -> Option<Face> {
        let least = libm::cos(math::min(self.max_slope, 89.0).to_radians());
        wall::survey(actor, actor.feet(), actor.state.direction.into(), |face| face.normal.y >= least).face
    }
}

/// One step of a walker's fall.
#[derive(Clone, Copy)]
struct FreeFall {
    dt: f64,
    /// How far short of its last velocity it comes, in metres.
    sag: f64,
}

impl FreeFall {
    fn new(modes: &Modes, dt: f64) -> Self {
        Self { dt, sag: -modes.rates(WALK).falling_lift() * dt * dt / 2.0 }
    }

    /// Whether something has held up a step that changed the height by `gain`, and ended at the velocity `rise`.
    #[inline]
    fn is_deflected(self, gain: f64, rise: f64) -> bool {
        (rise < 0.0) & (gain > rise * self.dt + self.sag + 1e-4)
    }
}
