//! Dashing: a short, level burst.

use glam::DVec3;
use lockstride_character::character::{GROUNDED, KIND, MODE};
use lockstride_character::moves::{Actor, Candidates, Move, MoveSpec, MoveState};
use lockstride_engine::{Chunk, Name, Phase, Setup, columns, math};
use lockstride_modes::{Modes, WALK};

use crate::settings::settings;
use crate::specs::driven;
use crate::stamina;
use crate::vectors::{Vectors, capped, level};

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
    fn spec(&self) -> MoveSpec {
        let spec = driven("dash", self.enabled)
            .with("speed", math::min(self.distance / math::max(self.time, 1e-3), 1e6))
            .with("gravity", 0.0)
            .with("buoyancy", 0.0)
            .with_list("notFrom", &["fly", "swim", "space", "climb", "ledge", "grapple", "grind"])
            .cued("action:dash")
            .priority(30)
            .sets_velocity();
        stamina::with_cost(spec, [0.0, self.stamina, 0.0])
    }

    fn setup(&self, setup: &mut Setup) {
        let Self { charges: most, recharge, .. } = *self;
        let mut columns = columns();
        columns[0].default.fill(most);
        setup.columns(KIND, columns);
        setup.system("traversal.recharge", Phase::React, move |cx| {
            let gain = cx.dt() / math::max(recharge, 1e-3);
            let dash = cx.resource::<Modes>().index_of(const { Name::new("dash") });
            let (charges, grounded, modes) = cx[KIND].query((DASH_CHARGES, GROUNDED, MODE));
            for ((charges, grounded), mode) in charges.iter_mut().zip(grounded).zip(modes) {
                let rests = (*grounded != 0) & (Some(*mode) != dash);
                *charges = math::min(*charges + f64::from(u8::from(rests)) * gain, math::max(most, *charges));
            }
        });
    }

    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark_pressing("dash");
    }

    fn is_cued(&self, actor: &Actor) -> bool {
        actor.presses("dash")
    }

    fn start(&self, actor: &Actor, state: &mut MoveState) -> bool {
        let (sin, cos) = libm::sincos(actor.yaw.into());
        state.direction = if actor.way() == DVec3::ZERO { [-sin, 0.0, -cos] } else { level(actor.way()).into() };
        state.length = self.distance;
        // A whole number of ticks gives a whole charge, whatever the rounding.
        actor.get(DASH_CHARGES) >= 1.0 - 1e-9 && actor.can_afford("dash")
    }

    fn step(&self, actor: &mut Actor, _: &mut Chunk) {
        let is_first_step = actor.state.time == 0.0;
        if is_first_step {
            actor.set(DASH_CHARGES, math::max(actor.get(DASH_CHARGES) - 1.0, 0.0));
        }
        if !actor.frame().is_upright() {
            // Round a planet, what was level has tilted since the last step.
            actor.state.direction = level(actor.state.direction.into()).into();
        }
        let direction = DVec3::from(actor.state.direction);
        let stride = math::min(actor.speed() * actor.dt, actor.state.length);
        actor.state.length -= stride;
        // It sets out level, and a weightless one stays so whatever it glances off.
        let is_level = is_first_step || actor.rates.lift == 0.0;
        let rise = actor.rates.fall(if is_level { 0.0 } else { actor.velocity().y }, None);
        actor.body.velocity = (direction * actor.speed()).with_y(rise).into();
        actor.walk((direction * stride).with_y(rise * actor.dt));

        if !actor.spend() || actor.state.length < 1e-9 || stride == 0.0 {
            let run = capped(actor.velocity().with_y(0.0), actor.modes.rates(WALK).run_speed);
            actor.body.velocity = run.with_y(if actor.rates.lift == 0.0 { 0.0 } else { actor.velocity().y }).into();
            actor.finish();
        }
    }
}
