//! Movers: solid boxes that follow a path or the host, and that bodies stand on and ride.
//!
//! To drive one, write its [`POSITION`] before a step. A path that has not ended overrides that.

mod spawn;
mod traffic;

use lockstride_engine::{Context, Phase, Setup, columns};

use crate::pool::Pool;
use crate::rect::{FAR, Rect};
pub(crate) use spawn::Keys;
pub(crate) use traffic::{Mover, Traffic};

/// The kind's name.
pub const KIND: &str = "mover";

type Paths = Pool<[[f64; 2]]>;

const MAX_SIZE: i64 = 1_000_000;

columns! {
    fn columns();

    /// The top-left corner.
    pub const POSITION: [f64; 2] = "mover.position@1", unit = "tiles", range = [-FAR as f64, FAR as f64];
    /// The width and height.
    pub const SIZE: [f64; 2] = "mover.size@1", unit = "tiles", default = 1.0, range = [0.001, MAX_SIZE as f64];
    /// How far it moved in the last step.
    pub const DELTA: [f64; 2] = "mover.delta@1", unit = "tiles", read_only = true;
    /// Where it was during the last step.
    const SETTLED: [f64; 2] = "mover.settled@1", unit = "tiles", read_only = true;
    /// The number of its path, or 0 for none.
    const PATH: u32 = "mover.path@1", read_only = true;
    /// The steps that it has made, which is its place in its path.
    const CURSOR: u32 = "mover.cursor@1", read_only = true;
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.state("mover.paths", Paths::default());
    setup.resource(Traffic::default());
    setup.spawner(KIND, spawn::read);
    setup.on_despawn(KIND, |world, mover| {
        if let Ok(path @ 1..) = world.get(mover, PATH) {
            world.state_mut::<Paths>().release(path);
        }
    });
    setup.system("mover.advance", Phase::Level, advance);
}

/// Moves each mover along its path, and lists them all for the bodies.
fn advance(cx: &mut Context) {
    cx.with_resource(|world, traffic: &mut Traffic| {
        traffic.clear();
        if world[KIND].is_empty() {
            return;
        }
        let (table, paths) = (&world[KIND], world.resource::<Paths>());
        let (positions, sizes, settled) = (&table[POSITION], &table[SIZE], &table[SETTLED]);
        for (row, (path, cursor)) in table[PATH].iter().zip(&table[CURSOR]).enumerate() {
            let point = paths.get(*path).and_then(|points| points.get(*cursor as usize));
            let now = Rect { min: *point.unwrap_or(&positions[row]), size: sizes[row] };
            // A new mover comes from nowhere, even if the host has moved it since its spawn.
            let before = if *cursor == 0 { now } else { Rect { min: settled[row], ..now } };
            traffic.push(Mover { entity: table.entities()[row], now, before });
        }
        let (positions, deltas, settled, cursors) = world[KIND].query((POSITION, DELTA, SETTLED, CURSOR));
        for (row, mover) in traffic.all().iter().enumerate() {
            (positions[row], settled[row], deltas[row]) = (mover.now.min, mover.now.min, mover.delta());
            cursors[row] = cursors[row].saturating_add(1);
        }
    });
}
