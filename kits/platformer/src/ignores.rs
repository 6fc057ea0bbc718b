//! The collision layers that a body passes through.

use lockstride_engine::{Context, Entity, Error, World};
use lockstride_physics_2d::box_solver::Scene;
use lockstride_physics_2d::{TileGrid, mover};
use lockstride_spatial::layers::{Ignores, IgnoresKey, Layer};

use crate::census::{self, Census};
use crate::columns::{CARRIER, IGNORES, KIND};

/// The service `setIgnores`. The body's next step frees it from what it now heeds.
pub(crate) fn set(cx: &mut Context, body: Entity, (list,): (IgnoresKey,)) -> Result<(), Error> {
    let ignores = list.read().map_err(|fault| Error::Invalid(format!("argument 1: {}", fault.message())))?;
    let (table, row) = cx.locate(body)?;
    let is_dropped = cx.get(table[CARRIER][row], mover::LAYER).is_ok_and(|it| ignores.contains(&Layer::from_bits(it)));
    let old = table[IGNORES][row];
    census::check_room(cx, old, ignores.to_bits()).map_err(|cause| Error::Invalid(format!("argument 1: {cause}")))?;
    cx.resource_mut::<Census>().add(old, -1);
    count_in(cx, ignores, 1);
    let table = &mut cx[KIND];
    table.put(IGNORES, row, ignores.to_bits());
    if is_dropped {
        table[CARRIER][row] = Entity::NONE;
    }
    Ok(())
}

/// Counts some bodies that have got a list, and makes room for their view of the level.
pub(crate) fn count_in(world: &mut World, ignores: Ignores, bodies: usize) {
    world.resource_mut::<Census>().add(ignores.to_bits(), bodies.cast_signed());
    world.resource_mut::<TileGrid>().trim_views();
}

/// Those of the body in a row.
pub(crate) fn of(world: &World, row: usize) -> Ignores {
    Ignores::from_bits(world[KIND][IGNORES][row])
}

/// All that the body in a row can run into.
pub(crate) fn scene(world: &World, row: usize) -> Scene<'_> {
    Scene::of(world).ignoring(&world[KIND][IGNORES][row])
}
