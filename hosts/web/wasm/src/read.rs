//! The methods that need only the world, and so also work inside a tap.

use lockstride::physics::TileGrid;
use lockstride::{Error, Value, World};
use lockstride_host_support::ColumnView;

use crate::{bridge, level};

pub(crate) fn run(world: &World, method: &str) -> Result<Value, Error> {
    Ok(match method {
        "tick" => world.tick().into(),
        "tickRate" => world.tick_rate().into(),
        "epoch" => world.epoch().into(),
        "layout" => Value::of(&world.layout()),
        "find" => world.find(&bridge::text()?)?.to_bits().into(),
        "nameOf" => world.name_of(bridge::entity()).into(),
        "locate" => {
            let (table, row) = world.locate(bridge::entity())?;
            Value::object([("kind", table.kind().into()), ("row", (row as u64).into())])
        }
        "column" => column(world)?,
        "makeRoom" => make_room(bridge::number() as usize).into(),
        "entries" => world.entries(&bridge::text()?)?.iter().cloned().collect(),
        "tiles" => world.try_resource().map(level::tiles).into(),
        "tileRevision" => world.try_resource().map_or(0, TileGrid::revision).into(),
        "shapes" => world.try_resource().map(level::shapes).into(),
        "tileMaterials" => world.try_resource().map(level::tile_materials).into(),
        #[cfg(feature = "3d")]
        "faces" => world.try_resource().map(level::faces).into(),
        #[cfg(not(feature = "3d"))]
        "faces" => Value::default(),
        _ => return Err(Error::Invalid(format!("a tap can only read the game, so it cannot use `{method}`"))),
    })
}

/// Grows the memory until so many bytes are free in it, and says whether it could. None of them is touched.
fn make_room(bytes: usize) -> bool {
    let mut room = Vec::<u8>::new();
    let is_made = room.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(room);
    is_made
}

/// Where a column is in the memory.
fn column(world: &World) -> Result<Value, Error> {
    let ColumnView { table, declared, bytes } = find_column(world)?;
    Ok(Value::object([
        ("type", declared.scalar.to_string().into()),
        ("width", (declared.width as u64).into()),
        ("rows", (table.len() as u64).into()),
        ("address", (bytes.as_ptr().addr() as u64).into()),
    ]))
}

/// Takes a column's name and a kind, which may be empty if only one kind has that column.
pub(crate) fn find_column(world: &World) -> Result<ColumnView<'_>, Error> {
    let name = bridge::text()?;
    let kind = bridge::optional_text()?;
    ColumnView::find(world, kind.as_deref(), &name)
}
