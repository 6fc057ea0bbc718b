//! The entities that are on routes.

use std::ops::Range;

use lockstride_engine::{Column, Context, Entity, Error, Setup, Table, World, columns};

use super::read::Route;
use super::timetables::Timetables;

const CHUNK_ROWS: usize = 2048;

columns! {
    fn columns();

    /// How fast its route's clock runs: 1 as it was spawned, 0 to stop it, and less to run it backward.
    pub const RATE: f64 = "route.rate@1", range = [-1e6, 1e6], lazy = true;
    /// Its route's clock.
    pub const TICK: f64 = "route.tick@1", unit = "ticks", range = [-1e15, 1e15], lazy = true;
    /// The number of its route, or 0 for none.
    const NUMBER: u32 = "route.number@1", read_only = true, lazy = true;
}

/// Whether the entity in a row has a route.
///
/// # Panics
/// If there is no such row, or the table's kind takes no routes.
pub fn is_on_route(table: &Table, row: usize) -> bool {
    table[NUMBER][row] != 0
}

/// The ticks since the entity in a row began its lap, if it has a route.
///
/// # Panics
/// As for [`is_on_route`].
pub fn time_in_lap(world: &World, table: &Table, row: usize) -> Option<f64> {
    Some(world.state::<Timetables>().get(table[NUMBER][row])?.in_lap(table[TICK][row]))
}

/// A resource that says that a kit has declared the state, which all kinds share.
struct HasTimetables;

/// A kind whose entities can be on routes.
#[derive(Clone, Copy)]
pub struct Followers<const N: usize> {
    kind: &'static str,
    position: Column<[f64; N]>,
    is_under_way: Column<u8>,
}

impl<const N: usize> Followers<N> {
    /// The kind keeps `is_under_way` at 0 from a spawn or a teleport until the entity has been there for a step.
    pub const fn new(kind: &'static str, position: Column<[f64; N]>, is_under_way: Column<u8>) -> Self {
        Self { kind, position, is_under_way }
    }

    /// Gives the kind the columns `route.*`.
    pub fn setup(self, setup: &mut Setup) {
        declare(setup, self.kind);
    }

    /// Puts the new rows of a spawn at the starts of its routes, if it has any.
    pub fn start(self, world: &mut World, routes: &[Route<N>], rows: Range<usize>) {
        let users = rows.len().checked_div(routes.len()).unwrap_or(0);
        for (index, route) in routes.iter().enumerate().filter(|_| users > 0) {
            let number = world.state_mut::<Timetables>().add(route.timetable.clone(), users as u32);
            let first = rows.start + index * users;
            let table = &mut world[self.kind];
            table[self.position][first..][..users].fill(route.timetable.place(0.0));
            table[RATE][first..][..users].fill(1.0);
            table[NUMBER][first..][..users].fill(number);
        }
    }

    /// Sets an entity's clock to 0, and answers where to teleport it. `None` if it has no route.
    ///
    /// # Errors
    /// [`Error::Stale`] if it is gone, and [`Error::Unknown`] if its kind takes no routes.
    pub fn rewind(self, world: &mut World, entity: Entity) -> Result<Option<[f64; N]>, Error> {
        let Some(timetable) = world.state::<Timetables>().get(world.get(entity, NUMBER)?) else { return Ok(None) };
        let start = timetable.place(0.0);
        *world.get_mut(entity, TICK)? = 0.0;
        Ok(Some(start))
    }

    /// For a service that puts an entity somewhere.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has a route, which would take it back in the next step.
    pub fn check_teleport(self, world: &World, entity: Entity) -> Result<(), Error> {
        if world.get(entity, NUMBER)? == 0 {
            return Ok(());
        }
        Err(Error::Invalid(format!("this {} follows `waypoints`; restart it, or write `route.tick@1`", self.kind)))
    }

    /// Runs the clocks for a step, and writes the positions. False says that no entity has a route.
    pub fn advance(self, cx: &mut Context) -> bool {
        if cx[self.kind].is_dormant(NUMBER) {
            return false;
        }
        cx.parallel(self.kind, CHUNK_ROWS, (self.position, TICK), |(positions, ticks), chunk| {
            let world = chunk.world();
            let timetables = world.state::<Timetables>();
            let table = &world[self.kind];
            let numbers = &table[NUMBER][chunk.rows()];
            let rates = &table[RATE][chunk.rows()];
            let under_way = &table[self.is_under_way][chunk.rows()];
            for (row, number) in numbers.iter().enumerate() {
                let Some(timetable) = timetables.get(*number) else { continue };
                // It rests in the step in which it appears, so that a body that was put on it has landed when it sets out.
                let steps = if under_way[row] == 0 { 0.0 } else { rates[row] };
                ticks[row] = timetable.later(ticks[row], steps, world.tick_rate());
                positions[row] = timetable.place(ticks[row]);
            }
        });
        true
    }
}

fn declare(setup: &mut Setup, kind: &str) {
    if setup.world().try_resource::<HasTimetables>().is_none() {
        setup.resource(HasTimetables);
        setup.state("route.timetables", Timetables::default());
    }
    setup.columns(kind, columns());
    setup.on_despawn(kind, |world, entity| {
        if let Ok(number @ 1..) = world.get(entity, NUMBER) {
            world.state_mut::<Timetables>().release(number);
        }
    });
}
