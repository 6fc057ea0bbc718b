//! Climbing: up, down and along any steep face.

use glam::{DVec2, DVec3};
use lockstride_character::character::JUMP;
use lockstride_engine::math;

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, level};
use crate::edge::Edge;
use crate::hold::{Hold, LEAPING, STEADY};
use crate::settings::settings;
use crate::wall::{self, Face, Survey};

settings! {
    /// Pushing into a steep face. Input into it climbs, away from it descends, and along it goes sideways.
    struct Climb {
        /// Along the face, in m/s.
        speed = 1.6,
        /// A face must be steeper than this for a climb to start on land, in degrees. A flatter one that is not walkable
        /// costs no stamina, and a climb starts at it from water.
        min_slope = 55.0,
        /// How far past upright a face may lean out, in degrees. Near 90, characters get under ceilings and stall there.
        overhang = 45.0,
        /// What a second costs.
        stamina = 8.0,
        /// How far a press of `jump` leaps along the face, in metres.
        jump_distance = 2.0,
        /// How fast that goes, in m/s.
        jump_speed = 6.0,
        /// What it costs.
        jump_stamina = 20.0,
        /// How fast `jump` with the input away from the face leaves it, in m/s.
        wall_jump = 5.0,
        /// How fast that jump rises, in m/s.
        wall_jump_lift = 5.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
        /// A button that must be held for a climb to start. It is added if the game lacks it.
        action: Option<String> = None,
    }
}

impl Move for Climb {
    fn id(&self) -> Id {
        Id::Climb
    }

    fn spec(&self) -> Spec {
        let from = &["walk", "swim", "glide", "slide", "ledge"];
        Spec { is_enabled: self.enabled, speeds: [self.speed; 2], falls: false, from, reason: "wall" }
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        let (normal, _) = wall::at_hand(actor);
        (self.action.is_none() || actor.held & actor.scene.buttons.chosen != 0) && wall::pushes_into(actor, normal)
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        (actor.reserve.regrab == 0.0 && !actor.is_under_water()).then_some(())?;
        let (normal, entity) = wall::at_hand(actor);
        let face = self.survey(actor, actor.feet() + actor.carry(entity, actor.feet()), normal).face?;
        if actor.is_in(Id::Ledge) {
            // It climbs on past a sill that it cannot get on to.
            let sill = Edge { face, point: actor.hold.anchor.into(), entity };
            (actor.hold.stage == STEADY && actor.hold.time > 0.0 && !sill.has_room(actor, actor.feet()))
                .then_some(())?;
        }
        // Out of water there is no other way up a bank that cannot be walked.
        let is_shore = || actor.scene.depth(actor.body.position).is_some();
        let can_start = if self.is_steep(&face) { actor.can_afford(self.stamina) } else { is_shore() };
        can_start.then(|| Hold { direction: face.normal.into(), surface: face.entity, ..Hold::default() })
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        let Survey { face, is_on_floor } = self.survey(actor, actor.feet(), actor.hold.direction.into());
        let has_stamina = face.is_some_and(|face| !self.is_steep(&face)) || actor.spend(self.stamina);
        let Some(face) = face.filter(|_| has_stamina && actor.pressed & actor.scene.buttons.down == 0) else {
            return actor.let_go(DVec3::ZERO);
        };
        (actor.hold.direction, actor.hold.surface) = (face.normal.into(), face.entity);
        if actor.hold.stage != LEAPING {
            let intent = wall::intent(actor, face.normal);
            if actor.pressed & JUMP != 0 && intent.x < -0.3 {
                return actor.let_go(level(face.normal) * self.wall_jump + DVec3::Y * self.wall_jump_lift);
            } else if actor.pressed & JUMP != 0 && actor.reserve.stamina >= self.jump_stamina {
                self.leap(actor, intent);
            } else if is_on_floor && intent.x <= 0.0 {
                return actor.fall(DVec3::ZERO);
            } else {
                return self.go(actor, &face, intent * actor.mode.speed);
            }
        }
        let stride = math::min(self.jump_speed * actor.scene.dt, actor.hold.length);
        actor.hold.length -= stride;
        if actor.hold.length <= 0.0 || stride == 0.0 {
            actor.hold.stage = STEADY;
        }
        self.go(actor, &face, DVec2::from(actor.hold.intent.map(f64::from)) * (stride / actor.scene.dt));
    }
}

impl Climb {
    /// The margin keeps a face of just that slope out, however its corners were rounded.
    fn is_steep(&self, face: &Face) -> bool {
        face.normal.y < libm::cos(math::min(self.min_slope + 0.01, 89.0).to_radians())
    }

    fn survey(&self, actor: &Actor, feet: DVec3, last: DVec3) -> Survey {
        let overhang = -libm::sin(math::min(self.overhang + 0.01, 85.0).to_radians());
        wall::survey(actor, feet, last, |face| {
            // An upright face touches the whole side, and the chest stands for that.
            let is_upright = !face.is_edge && face.normal.y.abs() < 0.01;
            let spot = if is_upright { face.point.with_y(feet.y + actor.capsule.height / 2.0) } else { face.point };
            // The head rolls round the lip of a sill, which leans out further than a face may.
            face.normal.y >= if face.is_edge { -0.95 } else { overhang }
                && wall::is_climbable(actor, face.entity, spot, face.normal)
        })
    }

    fn leap(&self, actor: &mut Actor, intent: DVec2) {
        actor.pay(self.jump_stamina);
        let way = intent.with_x(math::max(intent.x, 0.0)).try_normalize().unwrap_or(DVec2::X);
        (actor.hold.stage, actor.hold.length) = (LEAPING, self.jump_distance);
        actor.hold.intent = way.as_vec2().into();
    }

    /// `velocity` is up and to the right. Only a descent may leave the last hold behind.
    fn go(&self, actor: &mut Actor, face: &Face, velocity: DVec2) {
        let ([up, right], start, dt) = (face.axes(), actor.body, actor.scene.dt);
        let along = up * velocity.x + right * velocity.y;
        actor.body.velocity = along.into();
        actor.slide(along * dt + face.pull(dt));
        wall::turn_to_obstacle(actor);
        if velocity != DVec2::ZERO && velocity.x >= -0.1 {
            let ahead = self.survey(actor, actor.feet(), face.normal);
            if ahead.face.is_none() && !ahead.is_on_floor {
                (actor.body, actor.hold.direction) = (start, face.normal.into());
                actor.body.velocity = [0.0; 3];
            }
        }
    }
}
