//! How a mover gets to its next place: along its route or its path, or by a teleport.

use lockstride_engine::{Context, Entity, Error, World};
use lockstride_spatial::routes::{self, Followers};

use super::broad_phase::BroadPhase;
use super::columns::{
    CURSOR, DELTA, IS_UNDER_WAY, KIND, LAYER, PATH, POSITION, Paths, SETTLED, SIZE, SORT, TELEPORTED,
};
use super::motion::MoverStep;
use crate::rect::Rect;

pub(super) const ROUTES: Followers<2> = Followers::new(KIND, POSITION, IS_UNDER_WAY);

/// Teleports a mover to the start of its route or its path, if it has one.
pub(crate) fn rewind(world: &mut World, mover: Entity) -> Result<(), Error> {
    if let Some(start) = ROUTES.rewind(world, mover)? {
        return teleport(world, mover, start);
    }
    let Some(&[start, ..]) = world.state::<Paths>().get(world.get(mover, PATH)?) else { return Ok(()) };
    *world.get_mut(mover, CURSOR)? = 0;
    teleport(world, mover, start)
}

/// Whether the mover in a row stood still in the last step, and no route, path or write is about to move it.
///
/// # Panics
/// If there is no such row.
pub fn is_parked(world: &World, row: usize) -> bool {
    let table = &world[KIND];
    let path = world.state::<Paths>().get(table[PATH][row]).unwrap_or_default();
    let is_in_place = table[POSITION][row] == table[SETTLED][row] && table[DELTA][row] == [0.0; 2];
    (is_in_place || table[IS_UNDER_WAY][row] == 0)
        && table[CURSOR][row] as usize >= path.len()
        && !routes::is_on_route(table, row)
}

pub(super) fn teleport(world: &mut World, mover: Entity, position: [f64; 2]) -> Result<(), Error> {
    *world.get_mut(mover, POSITION)? = position;
    *world.get_mut(mover, IS_UNDER_WAY)? = 0;
    *world.get_mut(mover, TELEPORTED)? = 1;
    Ok(())
}

/// Moves each mover along its route or its path, and lists them all for the bodies.
pub(super) fn advance(cx: &mut Context) {
    ROUTES.advance(cx);
    cx.with_resource(|world, broad_phase: &mut BroadPhase| {
        if world[KIND].is_empty() && broad_phase.all().is_empty() {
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
        broad_phase.replace(
            points.zip(&table[POSITION]).map(|(point, position)| *point.unwrap_or(position)),
            |row, min| {
                let now = Rect { min, size: sizes[row] };
                let before = if under_way[row] == 0 { now } else { Rect { min: settled[row], ..now } };
                MoverStep { entity: entities[row], sort: sorts[row], now, before }
            },
        );
        broad_phase.replace_layers(if table.is_dormant(LAYER) { &[] } else { &table[LAYER] });
        let (positions, deltas, settled, cursors, under_way, teleported) =
            world[KIND].query((POSITION, DELTA, SETTLED, CURSOR, IS_UNDER_WAY, TELEPORTED));
        for (row, mover) in broad_phase.all().iter().enumerate() {
            positions[row] = mover.now.min;
            settled[row] = mover.now.min;
            deltas[row] = mover.delta();
            teleported[row] = (under_way[row] == 0).into();
            under_way[row] = 1;
            cursors[row] = cursors[row].saturating_add(1);
        }
    });
}
