//! Swinging on a rope, which runs straight from the eyes to its anchor.

use glam::DVec3;
use lockstride_character::character::{JUMP, KIND, LOOK_PITCH, LOOK_YAW};
use lockstride_character::control;
use lockstride_engine::{Entity, math};

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, GRAVITY, approach, capped};
use crate::hold::{Hold, LATCHED};
use crate::settings::settings;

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
    fn id(&self) -> Id {
        Id::Grapple
    }

    fn spec(&self) -> Spec {
        let from = &["walk", "climb", "ledge", "swim", "glide", "slide", "dash", "grind"];
        Spec { is_enabled: self.enabled, speeds: [self.reel_speed; 2], falls: true, from, reason: "action:grapple" }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.pressed & actor.scene.buttons.grapple != 0
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        (actor.can_afford(self.stamina) && !actor.is_under_water()).then_some(())?;
        let [yaw, pitch] = [LOOK_YAW, LOOK_PITCH].map(|axis| actor.scene.world[KIND][axis][actor.row]);
        let hit = actor.scene.geometry.raycast(eye(actor).into(), control::look(yaw, pitch), self.max_length)?;
        let (anchor, surface, length, direction) = (hit.point, hit.entity, hit.distance, hit.normal.map(f64::from));
        (length >= self.min_length).then(|| Hold { anchor, surface, length, direction, ..Hold::default() })
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let (buttons, dt) = (actor.scene.buttons, actor.scene.dt);
        let is_up = actor.held & buttons.grapple == 0;
        if is_up && actor.hold.time <= math::max(self.tap, 1.5 * dt) && self.tap > 0.0 {
            actor.hold.stage = LATCHED;
        }
        let lets_go = actor.pressed & (JUMP | buttons.grapple) != 0 || is_up && actor.hold.stage != LATCHED;
        if lets_go || !actor.spend(self.stamina) || !is_anchored(actor) {
            return actor.fall(actor.velocity());
        }
        let (anchor, old) = (DVec3::from(actor.hold.anchor), actor.hold.length);
        let reel = i8::from(actor.held & buttons.down != 0) - i8::from(actor.held & buttons.reel != 0);
        // Slack is taken in at once, so that the first pull is felt.
        let from = if reel < 0 { math::min(old, eye(actor).distance(anchor)) } else { old };
        let length = math::clamp(from + f64::from(reel) * actor.mode.speed * dt, self.min_length, self.max_length);
        if self.swing(actor, anchor, length, math::max(old, length)) {
            actor.hold.length = math::clamp(eye(actor).distance(anchor) - STRETCH, length, math::max(old, length));
        } else {
            actor.fall(actor.velocity());
        }
    }
}

impl Grapple {
    /// Moves the eyes to within `length` of the anchor if nothing is in the way, and says whether they are within `most`.
    ///
    /// The step falls freely and is then pulled back on to the rope. That pull never points along the step, so a rope of
    /// steady length adds no energy.
    fn swing(&self, actor: &mut Actor, anchor: DVec3, length: f64, most: f64) -> bool {
        let (start, dt, reach) = (actor.body, actor.scene.dt, eye(actor) - anchor);
        let velocity = match (actor.body.ground, actor.scene.modes.get(0)) {
            (Some(_), Some(walk)) => approach(actor.velocity().with_y(0.0), actor.way * walk.speed, walk.accel * dt),
            _ => actor.velocity() + actor.way * (self.steer * dt),
        };
        let free = reach + (velocity - DVec3::Y * (GRAVITY * dt)) * dt;
        let shift = capped(free, length) - reach;
        actor.body.velocity = (shift / dt).into();
        if actor.body.ground.is_some() && shift.y <= 0.0 {
            actor.walk(shift);
        } else {
            actor.slide(shift);
            let is_taut =
                length == actor.hold.length && (reach.length() - length).abs() < TAUT && free.length() > length;
            if is_taut && actor.outcome.bump.is_none() && actor.body.ground.is_none() {
                self.keep_energy(actor, velocity, [reach, eye(actor) - anchor]);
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
            (actor.body, actor.body.velocity) = (start, [0.0; 3]);
        }
        is_within(actor)
    }

    /// The pull takes speed away, and more at a low tick rate. So a free swing gets its speed from the height instead.
    fn keep_energy(&self, actor: &mut Actor, before: DVec3, [from, to]: [DVec3; 2]) {
        let across = |velocity: DVec3, reach: DVec3| velocity.reject_from_normalized(reach.normalize_or_zero());
        let squared = across(before, from).length_squared() + 2.0 * GRAVITY * (from.y - to.y);
        let speed = math::max(squared, 0.0).sqrt() * libm::exp(-self.drag * actor.scene.dt);
        actor.body.velocity = (across(actor.velocity(), to).normalize_or_zero() * speed).into();
    }
}

fn eye(actor: &Actor) -> DVec3 {
    control::eye(actor.scene.world, actor.body.position, actor.capsule.height).into()
}

/// A platform that has been teleported has left the anchor behind.
fn is_anchored(actor: &Actor) -> bool {
    let Hold { surface, anchor, direction, .. } = actor.hold;
    let (outside, inward) = (DVec3::from(anchor) + DVec3::from(direction) * 0.01, -DVec3::from(direction));
    surface == Entity::NONE || actor.scene.geometry.raycast(outside.into(), inward.into(), 0.02).is_some()
}
