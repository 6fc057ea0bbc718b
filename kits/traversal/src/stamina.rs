//! Stamina, and what else a character keeps from one move to the next.

use lockstride_character::character::{GROUNDED, KIND, POSITION};
use lockstride_engine::{Context, Faults, Kit, KitSchema, Phase, Setup, columns, math, query};

use crate::hold;
use crate::settings::settings;

pub(crate) const ID: &str = "movement.stamina";
pub(crate) const SYSTEM: &str = "movement.rest";

columns! {
    fn columns();

    /// What it has left to spend on moves.
    pub const STAMINA: f64 = "character.stamina@1", range = [0.0, 10_000.0];
    /// Its time on the ground since it last spent any.
    const RESTED: f64 = "movement.rested@1", unit = "s", read_only = true;
    /// The time until it can take hold again, after letting go of a wall, a ledge or a rail.
    const REGRAB: f64 = "movement.regrab@1", unit = "s", read_only = true;
    /// A bit for each move that was refused or taken away, until its cue has ceased.
    const BARRED: u16 = "movement.barred@1", read_only = true;
    /// Where a move left its feet, or else where they began the last step.
    const LAST: [f64; 3] = "movement.last@1", unit = "m", read_only = true;
}

query! {
    pub(crate) struct Reserve in Reserves {
        stamina: f64 = STAMINA,
        rested: f64 = RESTED,
        regrab: f64 = REGRAB,
        barred: u16 = BARRED,
        last: [f64; 3] = LAST,
    }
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

/// The kit `movement.stamina`: the column [`STAMINA`], and the columns of [`hold`]. The other two kits bring it, and a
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
        let (mut settings, mut columns): (Stamina, _) = (setup.config(), columns());
        settings.to_start = math::min(settings.to_start, settings.max);
        columns.iter_mut().filter(|column| column.name == STAMINA.name()).for_each(|it| it.default.fill(settings.max));
        setup.columns(KIND, columns.into_iter().chain(hold::columns()));
        setup.resource(settings);
        setup.system(SYSTEM, Phase::Move, rest).before("character.move");
        Ok(())
    }

    fn json_schema(&self) -> KitSchema {
        let mut schema = KitSchema::default();
        schema.config = Some(KitSchema::of::<Stamina>());
        schema
    }
}

fn rest(cx: &mut Context) {
    cx.parallel(KIND, 16_384, Reserves::query(), |all, chunk| {
        let (table, dt, &Stamina { max, regen, delay, .. }) = (&chunk[KIND], chunk.dt(), chunk.resource());
        all.last.copy_from_slice(&table[POSITION][chunk.rows()]);
        all.regrab.iter_mut().for_each(|left| *left = math::max(*left - dt, 0.0));
        for ((stamina, rested), grounded) in all.stamina.iter_mut().zip(all.rested).zip(&table[GROUNDED][chunk.rows()])
        {
            let time = *rested + f64::from(*grounded) * dt;
            *rested = math::min(time, delay);
            // A host may have given it more than the most, and that is not taken away.
            *stamina = math::min(*stamina + regen * (time - *rested), math::max(max, *stamina));
        }
    });
}
