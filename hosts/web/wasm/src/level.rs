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

/// Takes whether to give those of the level, of the pieces and of the platforms.
#[cfg(feature = "3d")]
pub(crate) fn faces(geometry: &lockstride::physics::Geometry) -> Value {
    let parts: [&mut dyn Iterator<Item = _>; 3] =
        [&mut geometry.level_faces(), &mut geometry.piece_faces(), &mut geometry.platform_faces()];
    let (triangles, materials): (Vec<_>, Vec<_>) =
        parts.into_iter().filter(|_| bridge::number() != 0.0).flatten().unzip();
    bridge::send(bytemuck::cast_slice::<[[f64; 3]; 3], u8>(&triangles));
    bridge::send(&materials);
    true.into()
}
