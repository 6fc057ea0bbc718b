//! Characters as capsules in the world, for the queries that can hit them.

use lockstride_engine::{HANDLE, World};
use lockstride_physics_3d::{CapsuleHash, CapsuleSource, PlacedCapsule};

use crate::character::{FRAME, HEIGHT, KIND, POSITION, SIZE};
use crate::figures::Figures;

pub(crate) fn source() -> CapsuleSource {
    CapsuleSource::new(revision, fill)
}

/// In row order.
fn fill(world: &World, hash: &mut CapsuleHash) {
    let table = &world[KIND];
    let figures = Figures::of(world);
    let rows = table.entities().iter().zip(&table[POSITION]).zip(&table[HEIGHT]).enumerate();
    hash.rebuild(&mut rows.map(|(row, ((entity, feet), height))| {
        PlacedCapsule::new(*entity, figures.size(row).capsule(*height), *feet, figures.up(row))
    }));
}

fn revision(world: &World) -> u64 {
    let table = &world[KIND];
    table.revision(HANDLE)
        + table.revision(POSITION)
        + table.revision(HEIGHT)
        + table.revision(SIZE)
        + table.revision(FRAME)
}
