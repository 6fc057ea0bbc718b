//! Stamina: a column that the `cost` of any mode may drain, and that comes back after a rest on the ground.

use lockstride_character::character::{GROUNDED, KIND};
use lockstride_character::moves::{self, Actor, MoveSpec};
use lockstride_engine::{Context, Coupling, Entity, Faults, Kit, KitSchema, Phase, Setup, Value, World, columns, math};
use lockstride_modes::costs::{self, Reserve};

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
        /// A mode that drains stamina starts only with so much. At 0, a spent climber flickers on and off the wall.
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
        let settings: Stamina = setup.config();
        let mut columns = columns();
        columns.iter_mut().filter(|column| column.name == STAMINA.name()).for_each(|it| it.default.fill(settings.max));
        setup.columns(KIND, columns);
        costs::add_reserve(setup, Reserve::new(STAMINA, RESTED, settings.max, settings.to_start));
        moves::setup(setup);
        setup.resource(settings);
        setup.system("movement.rest", Phase::Move, rest).before("character.move").in_rehearsals();
        Ok(())
    }

    fn coupling(&self, _: &World, _: Entity) -> Coupling {
        Coupling::None
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Stamina>());
        schema
    }
}

/// A move that pays stamina, unless none of its `prices` is above 0. They are what a second costs, what the start does, and
/// what any extra effort does.
pub(crate) fn with_cost(spec: MoveSpec, prices @ [per_second, on_enter, _]: [f64; 3]) -> MoveSpec {
    let cost = [("column", STAMINA.name().into()), ("perSecond", per_second.into()), ("onEnter", on_enter.into())];
    if prices == [0.0; 3] { spec.pays() } else { spec.pays().with("cost", Value::object(cost)) }
}

/// The price of an extra effort, in a move whose settings have a second cost `usual`. It changes in step with the mode's cost.
pub(crate) fn effort(actor: &Actor, price: f64, usual: f64) -> f64 {
    if usual > 0.0 { price * (actor.cost_per_second() / usual) } else { price }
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
