//! Swinging on a rope, which runs straight from the eyes to its anchor.

use glam::DVec3;
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, Entity, math};
use lockstride_modes::WALK;

use crate::settings::settings;
use crate::specs::driven;
use crate::stages::LATCHED;
use crate::vectors::{Vectors, approach, capped, within_max_fall};
use crate::{input, stamina, water};

/// How far past its length a rope may be before it snaps, in metres.
const STRETCH: f64 = 2e-3;
/// How near to its length a taut one is.
const TAUT: f64 = 1e-4;

settings! {
    /// The button `grapple` shoots a rope at the point looked at. It holds for as long as the button does, or after a
    /// tap until the next press. `jump` lets go, `reel` hauls in, and `move_down` or `crouch` pays out.
    struct Grapple {
        /// The shortest rope, in metres.
        min_length = 1.0,
        /// The longest.
        max_length = 60.0,
        /// In and out, in m/s.
        reel_speed = 8.0,
        /// How hard the move input pushes a swing, in m/s². Near gravity, a character can hang out sideways.
        steer = 3.0,
        /// How fast a swing dies away, in 1/s. At 0 it goes on for ever.
        drag = 0.02,
        /// A press that is shorter than this is a tap, in seconds.
        tap = 0.2,
        /// What a second costs.
        stamina = 0.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Grapple {
    fn spec(&self) -> MoveSpec {
        let spec = driven("grapple", self.enabled)
            .with("speed", self.reel_speed)
            .with("accel", self.steer)
            .with("drag", self.drag)
            .with_list("notFrom", &["fly", "space"])
            .cued("action:grapple")
            .priority(40)
            .takes_hold()
            .retraces();
        stamina::with_cost(spec, [self.stamina, 0.0, 0.0])
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_pressing("grapple");
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.presses("grapple")
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        if !actor.can_afford("grapple") || water::is_submerged(actor) {
            return false;
        }
        let hit = actor.geometry().raycast(actor.eye(), actor.look(), self.max_length);
        let Some(hit) = hit else { return false };
        state.anchor = hit.point;
        state.surface = hit.entity;
        state.direction = hit.normal.map(f64::from);
        state.length = hit.distance;
        hit.distance >= self.min_length
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        let dt = actor.dt;
        let is_up = !actor.holds("grapple");
        if is_up && actor.state.time <= math::max(self.tap, 1.5 * dt) && self.tap > 0.0 {
            actor.state.stage = LATCHED;
        }
        let lets_go = actor.jumps() || actor.presses("grapple") || is_up && actor.state.stage != LATCHED;
        if lets_go || !actor.spend() || !is_anchored(actor) {
            return actor.fall(actor.velocity());
        }
        let anchor = DVec3::from(actor.state.anchor);
        let old = actor.state.length;
        let reel = i8::from(input::holds_down(actor)) - i8::from(actor.holds("reel"));
        // Slack is taken in at once, so that the first pull is felt.
        let from = if reel < 0 { math::min(old, eye(actor).distance(anchor)) } else { old };
        let length = math::clamp(from + f64::from(reel) * actor.speed() * dt, self.min_length, self.max_length);
        if swing(actor, anchor, length, math::max(old, length)) {
            actor.state.length = math::clamp(eye(actor).distance(anchor) - STRETCH, length, math::max(old, length));
        } else {
            actor.fall(actor.velocity());
        }
    }

    /// The rope pays out, or its pull would turn the shift into speed.
    fn note_shift(&self, actor: &mut Actor, _: [f64; 3]) {
        let distance = eye(actor).distance(actor.state.anchor.into());
        actor.state.length = math::max(actor.state.length, distance);
        if distance > self.max_length + STRETCH {
            actor.finish();
        }
    }
}

/// Moves the eyes to within `length` of the anchor if nothing is in the way, and says whether they are within `most`.
///
/// The step falls freely and is then pulled back on to the rope. That pull never points along the step, so a rope of
/// steady length adds no energy.
fn swing(actor: &mut Actor, anchor: DVec3, length: f64, most: f64) -> bool {
    let start = actor.body;
    let dt = actor.dt;
    let reach = eye(actor) - anchor;
    let velocity = match (actor.body.ground, actor.modes.get(WALK)) {
        (Some(_), Some(walk)) => approach(actor.velocity().with_y(0.0), actor.way() * walk.speed, walk.accel * dt),
        _ => actor.velocity() + actor.way() * (actor.mode.accel * dt),
    };
    let free = reach + velocity.with_y(actor.rates.fall(velocity.y, None)) * dt;
    let shift = capped(free, length) - reach;
    actor.body.velocity = (shift / dt).into();
    if actor.body.ground.is_some() && shift.y <= 0.0 {
        actor.walk(shift);
    } else {
        actor.slide(shift);
        let is_taut = length == actor.state.length && (reach.length() - length).abs() < TAUT && free.length() > length;
        if is_taut && actor.outcome.bump.is_none() && actor.body.ground.is_none() {
            keep_energy(actor, velocity, [reach, eye(actor) - anchor]);
        }
    }
    let is_within = |actor: &Actor| eye(actor).distance(anchor) <= most + STRETCH;
    // What it slid along may have turned it outward.
    for _ in 0..3 {
        if !is_within(actor) {
            let reach = eye(actor) - anchor;
            actor.slide(capped(reach, most) - reach);
        }
    }
    if !is_within(actor) {
        actor.body = start;
        actor.body.velocity = [0.0; 3];
    }
    is_within(actor)
}

/// The pull takes speed away, and more at a low tick rate. So a free swing gets its speed from the height instead.
fn keep_energy(actor: &mut Actor, before: DVec3, [from, to]: [DVec3; 2]) {
    let across = |velocity: DVec3, reach: DVec3| velocity.reject_from_normalized(reach.normalize_or_zero());
    let squared = across(before, from).length_squared() + 2.0 * actor.rates.lift * (to.y - from.y);
    let speed = math::max(squared, 0.0).sqrt() * libm::exp(-actor.mode.drag * actor.dt);
    let way = across(actor.velocity(), to).normalize_or_zero();
    actor.body.velocity = (way * within_max_fall(actor, speed, way)).into();
}

fn eye(actor: &Actor) -> DVec3 {
    actor.eye().into()
}

/// A platform that has been teleported has left the anchor behind, and so has a layer that it has begun to ignore.
fn is_anchored(actor: &Actor) -> bool {
    let MoveState { surface, anchor, direction, .. } = actor.state;
    let outside = DVec3::from(anchor) + DVec3::from(direction) * 0.01;
    let inward = -DVec3::from(direction);
    let is_fixed = surface == Entity::NONE && actor.solver.ignores().is_empty();
    is_fixed || actor.geometry().raycast(outside.into(), inward.into(), 0.02).is_some()
}
