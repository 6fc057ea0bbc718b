//! Stamina, which any move may spend. Its kit then needs `movement.stamina`.

use lockstride_character::character::{GROUNDED, KIND};
use lockstride_character::moves::{self, Actor};
use lockstride_engine::{Context, Faults, Kit, KitSchema, Phase, Setup, columns, math};

use crate::settings::settings;

pub(crate) const ID: &str = "movement.stamina";

columns! {
    fn columns();

    /// What it has left to spend on moves.
    pub const STAMINA: f64 = "character.stamina@1", range = [0.0, 10_000.0];
    /// Its time on the ground since it last spent any.
    const RESTED: f64 = "movement.rested@1", unit = "s", read_only = true;
}

settings! {
    /// What moves spend.
    struct Stamina {
        /// What a character starts with, and gets back up to.
        max = 100.0,
        /// What returns in a second on the ground.
        regen = 30.0,
        /// The seconds on the ground before it does.
        delay = 0.8,
        /// A move that costs stamina starts only with so much. At 0, a spent climber flickers on and off the wall.
        to_start = 10.0,
    }
}

/// The kit `movement.stamina`: the column [`STAMINA`], which comes back on the ground. The other two kits bring it, and a
/// game lists it only to change its settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct StaminaKit;

impl Kit for StaminaKit {
    fn id(&self) -> &str {
        ID
    }

    fn needs(&self) -> &[&str] {
        &["character.third_person|character.first_person"]
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        let mut settings: Stamina = setup.config();
        let mut columns = columns();
        settings.to_start = math::min(settings.to_start, settings.max);
        columns.iter_mut().filter(|column| column.name == STAMINA.name()).for_each(|it| it.default.fill(settings.max));
        setup.columns(KIND, columns);
        moves::setup(setup);
        setup.resource(settings);
        setup.system("movement.rest", Phase::Move, rest).before("character.move");
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Stamina>());
        schema
    }
}

/// Whether a character has the stamina to start a move that costs so much a second.
pub fn can_afford(actor: &Actor, rate: f64) -> bool {
    rate == 0.0 || actor.get(STAMINA) > 0.0 && actor.get(STAMINA) >= actor.world.resource::<Stamina>().to_start
}

/// Pays for one step at a rate, and says whether it can go on.
pub fn spend(actor: &mut Actor, rate: f64) -> bool {
    pay(actor, rate * actor.dt);
    rate == 0.0 || actor.get(STAMINA) > 0.0
}

/// Pays once, as much of a cost as it has.
pub fn pay(actor: &mut Actor, cost: f64) {
    if cost > 0.0 {
        actor.set(STAMINA, math::max(actor.get(STAMINA) - cost, 0.0));
        actor.set(RESTED, 0.0);
    }
}

fn rest(cx: &mut Context) {
    cx.parallel(KIND, 16_384, (STAMINA, RESTED), |(stamina, rested), chunk| {
        let &Stamina { max, regen, delay, .. } = chunk.resource();
        let grounded = &chunk[KIND][GROUNDED][chunk.rows()];
        let dt = chunk.dt();
        for ((stamina, rested), grounded) in stamina.iter_mut().zip(rested).zip(grounded) {
            let time = *rested + f64::from(*grounded) * dt;
            *rested = math::min(time, delay);
            // A host may have given it more than the most, and that is not taken away.
            *stamina = math::min(*stamina + regen * (time - *rested), math::max(max, *stamina));
        }
    });
}
