//! Dashing: a short, level burst.

use glam::DVec3;
use lockstride_character::character::{GROUNDED, KIND, YAW};
use lockstride_engine::{Phase, Setup, Table, columns, math};

use super::{Drowned, Id, Move, Spec};
use crate::actor::{Actor, capped, level};
use crate::hold::{Hold, MOVE};
use crate::settings::settings;

columns! {
    fn columns();

    /// The dashes that it has left, and how far the next has come back.
    pub const DASH_CHARGES: f64 = "traversal.dash_charges@1", range = [0.0, 10_000.0];
}

settings! {
    /// The button `dash`: along the move input, or else the way that the character faces.
    struct Dash {
        /// In metres.
        distance = 5.0,
        /// The seconds that it takes.
        time = 0.18,
        /// How many a character can make in a row.
        charges = 2.0,
        /// The seconds on the ground in which one comes back.
        recharge = 1.0,
        /// What one costs.
        stamina = 0.0,
        ;
        /// Whether the move is on.
        enabled: bool = true,
    }
}

impl Move for Dash {
    fn id(&self) -> Id {
        Id::Dash
    }

    fn spec(&self) -> Spec {
        let (speed, from) = (math::min(self.distance / math::max(self.time, 1e-3), 1e6), &["walk", "glide", "slide"]);
        Spec { is_enabled: self.enabled, speeds: [speed; 2], falls: false, from, reason: "action:dash" }
    }

    fn setup(&self, setup: &mut Setup) {
        let (most, recharge, mut columns) = (self.charges, self.recharge, columns());
        columns[0].default.fill(most);
        setup.columns(KIND, columns);
        setup.system("traversal.recharge", Phase::React, move |cx| {
            let gain = cx.dt() / math::max(recharge, 1e-3);
            let (charges, grounded, moves) = cx[KIND].query((DASH_CHARGES, GROUNDED, MOVE));
            for ((charges, grounded), id) in charges.iter_mut().zip(grounded).zip(moves) {
                let rests = (*grounded != 0) & (*id != Id::Dash as u8);
                *charges = math::min(*charges + f64::from(u8::from(rests)) * gain, math::max(most, *charges));
            }
        });
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.pressed & actor.scene.buttons.dash != 0
    }

    fn start(&self, actor: &Actor) -> Option<Hold> {
        let table = &actor.scene.world[KIND];
        // A whole number of ticks gives a whole charge, whatever the rounding.
        (table[DASH_CHARGES][actor.row] >= 1.0 - 1e-9 && actor.reserve.stamina >= self.stamina).then_some(())?;
        let (sin, cos) = libm::sincos(table[YAW][actor.row].into());
        let direction = if actor.way == DVec3::ZERO { DVec3::new(-sin, 0.0, -cos) } else { level(actor.way) };
        Some(Hold { direction: direction.into(), length: self.distance, ..Hold::default() })
    }

    fn begin(&self, characters: &mut Table, row: usize) {
        characters[DASH_CHARGES][row] = math::max(characters[DASH_CHARGES][row] - 1.0, 0.0);
    }

    fn step(&self, actor: &mut Actor, _: &mut dyn FnMut(Drowned)) {
        if actor.hold.time == 0.0 {
            actor.pay(self.stamina);
        }
        let (direction, speed) = (DVec3::from(actor.hold.direction), actor.mode.speed);
        let stride = math::min(speed * actor.scene.dt, actor.hold.length);
        actor.hold.length -= stride;
        actor.body.velocity = (direction * speed).into();
        actor.walk(direction * stride);
        if actor.hold.length < 1e-9 || stride == 0.0 {
            let run_speed = actor.scene.modes.get(0).map_or(0.0, |walk| walk.run_speed);
            actor.body.velocity = capped(actor.velocity().with_y(0.0), run_speed).into();
            actor.finish();
        }
    }
}
