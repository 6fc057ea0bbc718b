//! Movers: solid boxes that follow a path or the host, and that bodies stand on and ride.
//!
//! To drive one, write its [`POSITION`] before a step. A path that has not ended overrides that.

mod outline;
mod spawn;
mod traffic;

use lockstride_engine::{Context, Entity, Error, Phase, Setup, World, columns};

use crate::rect::{FAR, Rect};
use lockstride_spatial::pool::Pool;
pub(crate) use outline::{FACE_DEPTH, Probe};
pub(crate) use spawn::{Keys, spawn_take};
pub(crate) use traffic::{Mover, Near, Traffic};

/// The kind's name.
pub const KIND: &str = "mover";

/// In [`SORT`]: it is solid to a body that moves, and never pushes.
pub const GHOST: u8 = 0;
/// In [`SORT`]: it pushes and crushes.
pub const PUSHES: u8 = 1;
/// In [`SORT`]: it holds only feet that were above it.
pub const ONE_WAY: u8 = 2;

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
    /// 0 for a ghost, 1 if it pushes, and 2 if it is one-way.
    pub const SORT: u8 = "mover.sort@1", range = [0.0, 2.0];
    /// 1 if it came to where it is by a spawn, a restart or a teleport, and should not be drawn on the way there.
    pub const TELEPORTED: u8 = "mover.teleported@1", default = 1.0, read_only = true;
    /// 1 if it is a banked take.
    pub const IS_TAKE: u8 = "mover.take@1", read_only = true;
    /// 0 if its next step starts from wherever it is then.
    const IS_UNDER_WAY: u8 = "mover.under_way@1", read_only = true;
    /// Where it was during the last step.
    const SETTLED: [f64; 2] = "mover.settled@1", unit = "tiles", read_only = true;
    /// The number of its path, or 0 for none.
    const PATH: u32 = "mover.path@1", read_only = true;
    /// Its place in its path.
    const CURSOR: u32 = "mover.cursor@1", read_only = true;
}

pub(crate) fn setup(setup: &mut Setup) {
    setup.kind(KIND);
    setup.columns(KIND, columns());
    setup.state("mover.paths", Paths::default());
    setup.resource(Traffic::default());
    setup.spawner(KIND, spawn::read);
    setup.spawn_count(KIND, lockstride_spatial::markers::spawn_count::<2>);
    setup.on_despawn(KIND, |world, mover| {
        if let Ok(path @ 1..) = world.get(mover, PATH) {
            world.state_mut::<Paths>().release(path);
        }
    });
    setup.entity_service("mover.restart", KIND, |cx, mover, ()| rewind(cx, mover));
    setup.entity_service("mover.teleport", KIND, |cx, mover, (position,)| {
        spawn::read_target(cx, mover, &position).and_then(|corner| teleport(cx, mover, corner))
    });
    setup.system("mover.advance", Phase::Level, advance);
}

/// The movers that are banked takes.
pub(crate) fn takes(world: &World) -> Vec<Entity> {
    let marked = world[KIND].entities().iter().zip(&world[KIND][IS_TAKE]);
    marked.filter(|(_, is_take)| **is_take != 0).map(|(entity, _)| *entity).collect()
}

/// Teleports a mover to the start of its path, if it has one.
pub(crate) fn rewind(world: &mut World, mover: Entity) -> Result<(), Error> {
    let Some(&[start, ..]) = world.state::<Paths>().get(world.get(mover, PATH)?) else { return Ok(()) };
    *world.get_mut(mover, CURSOR)? = 0;
    teleport(world, mover, start)
}

fn teleport(world: &mut World, mover: Entity, position: [f64; 2]) -> Result<(), Error> {
    *world.get_mut(mover, POSITION)? = position;
    *world.get_mut(mover, IS_UNDER_WAY)? = 0;
    *world.get_mut(mover, TELEPORTED)? = 1;
    Ok(())
}

/// Moves each mover along its path, and lists them all for the bodies.
fn advance(cx: &mut Context) {
    cx.with_resource(|world, traffic: &mut Traffic| {
        if world[KIND].is_empty() && traffic.all().is_empty() {
            return;
        }
        let table = &world[KIND];
        let paths = world.state::<Paths>();
        let entities = table.entities();
        let sizes = &table[SIZE];
        let settled = &table[SETTLED];
        let sorts = &table[SORT];
        let along = table[PATH].iter().zip(&table[CURSOR]);
        let under_way = &table[IS_UNDER_WAY];
        let points = along.map(|(path, cursor)| paths.get(*path)?.get(*cursor as usize));
        traffic.replace(
            points.zip(&table[POSITION]).map(|(point, position)| *point.unwrap_or(position)),
            |row, min| {
                let now = Rect { min, size: sizes[row] };
                let before = if under_way[row] == 0 { now } else { Rect { min: settled[row], ..now } };
                Mover { entity: entities[row], sort: sorts[row], now, before }
            },
        );
        let (positions, deltas, settled, cursors, under_way, teleported) =
            world[KIND].query((POSITION, DELTA, SETTLED, CURSOR, IS_UNDER_WAY, TELEPORTED));
        for (row, mover) in traffic.all().iter().enumerate() {
            positions[row] = mover.now.min;
            settled[row] = mover.now.min;
            deltas[row] = mover.delta();
            teleported[row] = (under_way[row] == 0).into();
            under_way[row] = 1;
            cursors[row] = cursors[row].saturating_add(1);
        }
    });
}
