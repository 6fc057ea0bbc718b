//! Paying for a mode: to start it, and for each step in it. Outside it, its column refills.
//!
//! All of that needs no code. Where code knows better what is due, as for a climber's effort, the cost is
//! [deferred](crate::BodyKind::defers_cost) to it, and it pays through a [`Purse`].

use lockstride_engine::{Setup, World, math};

use crate::body::{self, Feet};
use crate::columns::{FIRED, MODE, SPENT};
pub use crate::mode::Reserve;
use crate::mode::{Cost, Drain, Meter, Modes};
use crate::zone::BATCH;

/// By how much rounding to `f32` may leave an amount short of what it should have come to.
const ROUNDING: f64 = 1e-4;
/// Less than this share of a step's drain is left over from rounding, and buys no further step.
const DREGS: f64 = 0.05;

/// The game's, as a resource.
struct Reserves(Vec<Reserve>);

/// A copy of what one body has in the column of a mode's cost, to pay from. [`write_back`] keeps what is left.
#[derive(Clone, Copy, Debug)]
pub struct Purse {
    amount: f64,
    empty: f64,
    portion: Portion,
    has_paid: bool,
}

impl Purse {
    /// Nothing if the mode with that index has no cost.
    pub fn open(world: &World, row: usize, mode: u32) -> Option<Self> {
        find(world.resource(), mode).map(|(_, meter)| Self::of(world, row, meter))
    }

    /// How far it is from empty.
    pub fn spare(&self) -> f64 {
        self.amount - self.empty
    }

    /// Pays once, as much of a price as it has.
    pub fn pay(&mut self, price: f64) {
        if price > 0.0 {
            let price = if self.portion.is_whole { price.ceil() } else { price };
            self.amount = math::max(self.amount - price, math::min(self.amount, self.empty));
            self.has_paid = true;
        }
    }

    /// Pays for this step at a rate a second, and says whether it can go on.
    pub fn spend(&mut self, rate: f64) -> bool {
        self.pay(self.portion.of(rate));
        rate == 0.0 || self.amount > self.empty
    }

    /// The column's new number, if anything has been paid.
    pub fn left(&self) -> Option<f64> {
        self.has_paid.then_some(self.amount)
    }

    fn of(world: &World, row: usize, meter: &Meter) -> Self {
        let mut amount = [0.0];
        match meter.reserve {
            // Its name is hashed already.
            Some(reserve) => amount[0] = body::table(world)[reserve.column][row],
            None => body::table(world).read_numbers(&meter.column, row..row + 1, &mut amount),
        }
        Self { amount: amount[0], empty: meter.bounds[0], portion: Portion::new(world, meter), has_paid: false }
    }
}

/// Tells the costs on a column of the bodies that the calling kit looks after it.
pub fn add_reserve(setup: &mut Setup, reserve: Reserve) {
    if setup.world().try_resource::<Reserves>().is_none() {
        setup.resource(Reserves(Vec::new()));
    }
    setup.resource_mut::<Reserves>().0.push(reserve);
}

/// Whether what a step costs or gives back may depend on its tick, as it does in a column of whole numbers.
pub fn are_timed(world: &World) -> bool {
    world.resource::<Modes>().meters.iter().filter(|meter| meter.is_whole).any(|meter| {
        let [empty, full] = meter.bounds;
        let is_uneven = |each_step: f64| each_step.fract() != 0.0 && each_step < full - empty;
        meter.refill.iter().any(|rate| is_uneven(rate / world.tick_rate()))
            || meter.drains.iter().flatten().any(|drain| drain.is_deferred || drain.per_second != 0.0)
    })
}

/// Whether a body has enough to start the mode with an index.
pub fn can_afford(world: &World, row: usize, mode: u32) -> bool {
    find(world.resource(), mode).is_none_or(|(cost, meter)| {
        let spare = Purse::of(world, row, meter).spare();
        covers(meter, spare, cost.least_to_start(meter)) && (spare > 0.0 || cost.per_second == 0.0)
    })
}

/// Writes what is [left](Purse::left) in the purse of a body's present mode to its column.
pub fn write_back(world: &mut World, row: usize, left: f64) {
    let mode = body::table(world)[MODE][row];
    if let Some(reserve) = find(world.resource(), mode).and_then(|(_, meter)| meter.reserve) {
        let table = body::table_mut(world);
        table[reserve.column][row] = left;
        table[reserve.rested][row] = 0.0;
        return;
    }
    world.with_resource(|world, modes: &mut Modes| {
        if let Some((_, meter)) = find(modes, mode) {
            body::table_mut(world).write_numbers(&meter.column, row..row + 1, &[left]);
        }
    });
}

/// Of a deferred cost, only `onEnter` is sure to be due.
pub(crate) fn can_enter(world: &World, row: usize, mode: u32) -> bool {
    match find(world.resource(), mode) {
        Some((cost, meter)) if is_deferred(meter, mode) => {
            cost.on_enter == 0.0 || covers(meter, Purse::of(world, row, meter).spare(), cost.on_enter)
        }
        _ => can_afford(world, row, mode),
    }
}

/// A body has entered the mode with an index.
pub(crate) fn pay_on_enter(world: &mut World, row: usize, mode: u32) {
    let Some((cost, meter)) = find(world.resource(), mode) else { return };
    if cost.on_enter > 0.0 && !is_deferred(meter, mode) {
        let mut purse = Purse::of(world, row, meter);
        purse.pay(cost.on_enter);
        write_back(world, row, purse.amount);
    }
}

/// Gives the meters what only the kits know.
pub(crate) fn note_modes_changed(world: &mut World) {
    let mut meters = std::mem::take(&mut world.resource_mut::<Modes>().meters);
    let reserves = world.try_resource::<Reserves>().map_or(&[][..], |reserves| &reserves.0);
    for meter in &mut meters {
        meter.reserve = reserves.iter().find(|reserve| reserve.column.name() == meter.column).copied();
        meter.bounds[1] = meter.reserve.map_or(meter.bounds[1], |reserve| reserve.full);
        for (drain, mode) in meter.drains.iter_mut().zip(0..) {
            drain.iter_mut().for_each(|drain| drain.is_deferred = body::bodies(world).defers_cost(world, mode));
        }
    }
    world.resource_mut::<Modes>().meters = meters;
}

/// Drains and refills for one step, and says whether any body's mode has run dry. Those have [`SPENT`].
pub(crate) fn settle(world: &mut World) -> bool {
    world.resource::<Modes>().meters.iter().any(needs_settling) && settle_meters(world)
}

fn settle_meters(world: &mut World) -> bool {
    let is_top_down = body::bodies(world).is_top_down(world);
    world.with_resource(|world, modes: &mut Modes| {
        let meters = modes.meters.iter().filter(|meter| needs_settling(meter));
        meters.fold(false, |is_any_spent, meter| is_any_spent | settle_meter(world, meter, is_top_down))
    })
}

fn needs_settling(meter: &Meter) -> bool {
    meter.refill != [0.0; 2] || meter.drains.iter().flatten().any(|drain| !drain.is_deferred)
}

fn settle_meter(world: &mut World, meter: &Meter, is_top_down: bool) -> bool {
    let bodies = body::bodies(world);
    let len = body::table(world).len();
    let [empty, full] = meter.bounds;
    let portion = Portion::new(world, meter);
    let refill = [is_top_down, true].map(|has_floor| portion.of(meter.refill[usize::from(has_floor)]));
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
        let mut paid = 0_u64;
        let mut spent = 0_u64;
        for (place, (amount, mode)) in amounts.iter_mut().zip(&table[MODE][rows.clone()]).enumerate() {
            // What a host has put outside the bounds is not taken away, nor made up.
            match meter.drain(*mode) {
                None => {
                    *amount =
                        math::min(*amount + refill[usize::from(feet.are_grounded[place])], math::max(full, *amount))
                }
                Some(Drain { is_deferred: true, .. } | Drain { per_second: 0.0, .. }) => {}
                Some(Drain { per_second, .. }) => {
                    let drain = portion.of(per_second);
                    let is_spent = *amount - drain <= empty + drain * dregs;
                    *amount = if is_spent { math::min(empty, *amount) } else { *amount - drain };
                    paid |= 1 << place;
                    spent |= u64::from(is_spent) << place;
                }
            }
        }
        table.write_numbers(&meter.column, rows.clone(), amounts);
        if let Some(reserve) = meter.reserve.filter(|_| paid != 0) {
            marked(&mut table[reserve.rested][rows.clone()], paid).for_each(|rested| *rested = 0.0);
        }
        if spent != 0 {
            is_any_spent = true;
            marked(&mut table[FIRED][rows], spent).for_each(|fired| *fired |= SPENT);
        }
    }
    is_any_spent
}

/// The cells whose bits are set.
fn marked<T>(cells: &mut [T], bits: u64) -> impl Iterator<Item = &mut T> {
    cells.iter_mut().enumerate().filter_map(move |(place, cell)| (bits >> place & 1 != 0).then_some(cell))
}

/// This step's part of a rate.
#[derive(Clone, Copy, Debug)]
struct Portion {
    tick: f64,
    tick_rate: f64,
    is_whole: bool,
}

impl Portion {
    fn new(world: &World, meter: &Meter) -> Self {
        Self { tick: world.tick() as f64, tick_rate: world.tick_rate(), is_whole: meter.is_whole }
    }

    /// A column of whole numbers changes in those ticks in which the rate, summed since the game began, passes one. So no
    /// body needs a remainder of its own.
    fn of(&self, rate: f64) -> f64 {
        let sum = |ticks: f64| libm::floor(rate * ticks / self.tick_rate);
        if self.is_whole { sum(self.tick + 1.0) - sum(self.tick) } else { rate * self.tick_rate.recip() }
    }
}

fn find(modes: &Modes, mode: u32) -> Option<(&Cost, &Meter)> {
    let cost = modes.get(mode)?.cost.as_ref()?;
    Some((cost, modes.meters.iter().find(|meter| meter.drain(mode).is_some())?))
}

fn is_deferred(meter: &Meter, mode: u32) -> bool {
    meter.drain(mode).is_some_and(|drain| drain.is_deferred)
}

/// A kit's reserve is an `f64`, and is taken as it is.
fn covers(meter: &Meter, spare: f64, needed: f64) -> bool {
    let slack = if meter.reserve.is_some() { 0.0 } else { math::min(needed, 1.0) * ROUNDING };
    spare >= needed - slack
}
