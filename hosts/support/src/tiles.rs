//! The 2D level as flat arrays, for a host to draw.

use lockstride_physics_2d::TileGrid;

/// The code of the tile that fills each cell, row by row from the top.
pub fn cells(grid: &TileGrid) -> Vec<u8> {
    places(grid).map(|(x, y)| grid.parts(x, y).0 as u8).collect()
}

/// The slopes and other shapes, as trapezoids of 9 numbers: a tile's code, and x and y of 4 corners.
pub fn trapezoids(grid: &TileGrid) -> Vec<f64> {
    let mut numbers = Vec::new();
    for (x, y) in places(grid) {
        for shape in grid.parts(x, y).1 {
            numbers.push(f64::from(shape.tile as u8));
            numbers.extend(shape.corners().into_iter().flat_map(|[dx, dy]| [f64::from(x) + dx, f64::from(y) + dy]));
        }
    }
    numbers
}

/// The index of each cell's material, in the order of [`cells`].
pub fn cell_materials(grid: &TileGrid) -> Vec<u8> {
    places(grid).map(|(x, y)| grid.material(x, y)).collect()
}

/// The same for each of the [`trapezoids`].
pub fn trapezoid_materials(grid: &TileGrid) -> Vec<u8> {
    places(grid).flat_map(|(x, y)| grid.parts(x, y).1).map(|shape| shape.material).collect()
}

fn places(grid: &TileGrid) -> impl Iterator<Item = (i32, i32)> {
    let [left, top] = grid.origin();
    let [width, height] = grid.size();
    (top..top + height as i32).flat_map(move |y| (left..left + width as i32).map(move |x| (x, y)))
}
