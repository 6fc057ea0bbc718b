//! Paying for a mode: to start it, and for each step in it. Outside it, its column refills.

use lockstride_engine::{Table, World, math};

use crate::body::{self, Feet};
use crate::columns::{FIRED, MODE, SPENT};
use crate::mode::{Cost, Meter, Modes};
use crate::zone::BATCH;

/// By how much rounding to `f32` may leave an amount short of what it should have come to.
const ROUNDING: f64 = 1e-4;
/// Less than this share of a step's drain is left over from rounding, and buys no further step.
const DREGS: f64 = 0.05;

pub(crate) fn can_afford(world: &World, row: usize, cost: &Cost) -> bool {
    let Some(meter) = meter(world.resource(), cost) else { return true };
    let spare = amount(body::table(world), meter, row) - meter.bounds[0];
    let needed = cost.least_to_start(meter);
    spare >= needed - math::min(needed, 1.0) * ROUNDING && (spare > 0.0 || cost.per_second == 0.0)
}

/// A body has entered the mode with an index.
pub(crate) fn pay_on_enter(world: &mut World, row: usize, index: u32) {
    if world.resource::<Modes>().entry(index).mode.cost.as_ref().is_none_or(|cost| cost.on_enter == 0.0) {
        return;
    }
    world.with_resource(|world, modes: &mut Modes| {
        let Some(cost) = &modes.entry(index).mode.cost else { return };
        let Some(meter) = meter(modes, cost) else { return };
        let table = body::table_mut(world);
        let left = math::max(amount(table, meter, row) - cost.on_enter, meter.bounds[0]);
        table.write_numbers(&meter.column, row..row + 1, &[left]);
    });
}

/// Drains and refills for one step, and says whether any body's mode has run dry. Those have [`SPENT`].
pub(crate) fn settle(world: &mut World) -> bool {
    !world.resource::<Modes>().meters.is_empty()
        && world.with_resource(|world, modes: &mut Modes| {
            modes.meters.iter().fold(false, |is_any_spent, meter| is_any_spent | settle_meter(world, meter))
        })
}

fn settle_meter(world: &mut World, meter: &Meter) -> bool {
    let bodies = body::bodies(world);
    let len = body::table(world).len();
    let [empty, full] = meter.bounds;
    let portion = Portion { tick: world.tick() as f64, tick_rate: world.tick_rate(), is_whole: meter.is_whole };
    let refill = meter.refill.map(|rate| portion.of(rate));
    let dregs = if meter.is_whole { 0.0 } else { DREGS };
    let mut amounts = [0.0; BATCH];
    let mut feet = Feet::NONE;
    let mut is_any_spent = false;
    for first in (0..len).step_by(BATCH) {
        let rows = first..len.min(first + BATCH);
        let amounts = &mut amounts[..rows.len()];
        if refill[0] != refill[1] {
            bodies.read_feet(world, rows.clone(), &mut feet);
        }
        let table = body::table_mut(world);
        table.read_numbers(&meter.column, rows.clone(), amounts);
        let mut spent = 0_u64;
        for (place, (amount, mode)) in amounts.iter_mut().zip(&table[MODE][rows.clone()]).enumerate() {
            // What a host has put outside the bounds is not taken away, nor made up.
            match meter.drains.get(*mode as usize).copied().flatten() {
                None => {
                    *amount =
                        math::min(*amount + refill[usize::from(feet.are_grounded[place])], math::max(full, *amount))
                }
                Some(0.0) => {}
                Some(rate) => {
                    let drain = portion.of(rate);
                    let is_spent = *amount - drain <= empty + drain * dregs;
                    *amount = if is_spent { math::min(empty, *amount) } else { *amount - drain };
                    spent |= u64::from(is_spent) << place;
                }
            }
        }
        table.write_numbers(&meter.column, rows.clone(), amounts);
        if spent != 0 {
            is_any_spent = true;
            table[FIRED][rows]
                .iter_mut()
                .zip(0..)
                .for_each(|(fired, place)| *fired |= (spent >> place & 1) as u8 * SPENT);
        }
    }
    is_any_spent
}

/// This step's part of a rate.
struct Portion {
    tick: f64,
    tick_rate: f64,
    is_whole: bool,
}

impl Portion {
    /// A column of whole numbers changes in those ticks in which the rate, summed since the game began, passes one. So no
    /// body needs a remainder of its own.
    fn of(&self, rate: f64) -> f64 {
        let sum = |ticks: f64| libm::floor(rate * ticks / self.tick_rate);
        if self.is_whole { sum(self.tick + 1.0) - sum(self.tick) } else { rate / self.tick_rate }
    }
}

fn meter<'a>(modes: &'a Modes, cost: &Cost) -> Option<&'a Meter> {
    modes.meters.iter().find(|meter| meter.column == cost.column)
}

fn amount(table: &Table, meter: &Meter, row: usize) -> f64 {
    let mut amount = [0.0];
    table.read_numbers(&meter.column, row..row + 1, &mut amount);
    amount[0]
}
