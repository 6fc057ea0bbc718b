//! Copies of the level, for a page to draw. Each sends its arrays ahead of its answer.

use lockstride::Value;
use lockstride::physics::TileGrid;
use lockstride_host_support::tiles;

use crate::bridge;

pub(crate) fn tiles(grid: &TileGrid) -> Value {
    let [left, top] = grid.origin();
    let [width, height] = grid.size();
    bridge::send(&tiles::cells(grid));
    let pair = |x: f64, y: f64| [x, y].into_iter().collect::<Value>();
    Value::object([("origin", pair(left.into(), top.into())), ("size", pair(width.into(), height.into()))])
}

pub(crate) fn shapes(grid: &TileGrid) -> Value {
    bridge::send(bytemuck::cast_slice::<f64, u8>(&tiles::trapezoids(grid)));
    true.into()
}

pub(crate) fn tile_materials(grid: &TileGrid) -> Value {
    bridge::send(&tiles::cell_materials(grid));
    bridge::send(&tiles::trapezoid_materials(grid));
    true.into()
}

/// Takes whether to give those of the level, and whether those of the pieces and platforms.
#[cfg(feature = "3d")]
pub(crate) fn faces(geometry: &lockstride::physics::Geometry) -> Value {
    let of_level = (bridge::number() != 0.0).then(|| geometry.level_faces());
    let of_entities = (bridge::number() != 0.0).then(|| geometry.entity_faces());
    let faces = of_level.into_iter().flatten().chain(of_entities.into_iter().flatten());
    let (triangles, materials): (Vec<_>, Vec<_>) = faces.unzip();
    bridge::send(bytemuck::cast_slice::<[[f64; 3]; 3], u8>(&triangles));
    bridge::send(&materials);
    true.into()
}
