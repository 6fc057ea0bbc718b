//! A 2D level, as its players see it.

use std::ops::Range;

use lockstride::levels::{Edge, Tile, Trapezoid};
use lockstride::physics::{TileGrid, mover, platformer};
use lockstride::{Entity, World};

use super::area::{Area, Point};
use super::canvas::{Canvas, MAX_SIDE, Rgba};
use super::view::View;

/// With fewer pixels for a tile than this, the picture shows only where the bodies were.
const LEGIBLE_SCALE: f64 = 2.0;

pub(super) struct SideView;

impl SideView {
    pub(super) fn of(world: &World) -> Option<Self> {
        world.try_resource::<TileGrid>().map(|_| Self)
    }
}

impl View for SideView {
    fn kinds(&self) -> &[&str] {
        &[platformer::KIND, mover::KIND]
    }

    fn outline(&self, world: &World, body: Entity) -> Option<Area> {
        let (corner, size) = match world.locate(body).ok()?.0.kind() {
            platformer::KIND => (world.get(body, platformer::POSITION), platformer::size_of(world, body)),
            mover::KIND => (world.get(body, mover::POSITION), world.get(body, mover::SIZE)),
            _ => return None,
        };
        Some(Area::new(corner.ok()?, size.ok()?))
    }

    fn frame(&self, world: &World, bodies: Option<Area>, _: Option<Area>) -> Area {
        frame(level(world), bodies)
    }

    fn paint_level(&self, world: &World, canvas: &mut Canvas) {
        let (Some(grid), Some(level)) = (world.try_resource::<TileGrid>(), level(world)) else { return };
        canvas.shade(|pixel| {
            let columns = cells(pixel, level, 0);
            let rows = cells(pixel, level, 1);
            // A pixel that covers many tiles shows any that is not empty, so that a thin floor stays in sight.
            let tiles = rows.flat_map(|y| columns.clone().map(move |x| seen_in(grid, [x, y], pixel)));
            tiles.max().map(colour)
        });
    }

    /// Zones have y up.
    fn point_of_zone(&self, [x, up, _]: [f64; 3]) -> Point {
        [x, -up]
    }
}

fn level(world: &World) -> Option<Area> {
    let grid = world.try_resource::<TileGrid>().filter(|grid| !grid.size().contains(&0))?;
    Some(Area::new(grid.origin().map(f64::from), grid.size().map(f64::from)))
}

fn frame(level: Option<Area>, bodies: Option<Area>) -> Area {
    match (level, bodies) {
        (Some(level), Some(bodies)) => {
            // One body that falls out for good must not shrink the level to a dot.
            let bodies = bodies.within(level.grown((level.size()[1] / 4.0).max(4.0)));
            let whole = level.union(bodies).grown(1.0);
            if whole.longest_side() * LEGIBLE_SCALE <= MAX_SIDE { whole } else { bodies.grown(32.0).within(whole) }
        }
        (Some(level), None) => level.grown(1.0),
        (None, bodies) => bodies.unwrap_or(Area::new([0.0; 2], [0.0; 2])).grown(4.0),
    }
}

/// The level's cells under a pixel, along one axis.
fn cells(pixel: Area, level: Area, axis: usize) -> Range<i32> {
    pixel.min[axis].max(level.min[axis]).floor() as i32..pixel.max[axis].min(level.max[axis]).ceil() as i32
}

/// What a pixel shows of a cell. It shows each shape that it touches, so that a line is seen too.
fn seen_in(grid: &TileGrid, [x, y]: [i32; 2], pixel: Area) -> Tile {
    let (whole, shapes) = grid.parts(x, y);
    let [left, top] = [pixel.min[0] - f64::from(x), pixel.min[1] - f64::from(y)];
    let [right, bottom] = [pixel.max[0] - f64::from(x), pixel.max[1] - f64::from(y)];
    let touches = |shape: &&Trapezoid| {
        let heights =
            |edge: Edge| [left, right].map(|x| edge.y + edge.slope * (x.clamp(shape.left, shape.right) - shape.left));
        let is_in_line = left <= shape.right && right > shape.left;
        is_in_line && heights(shape.top).iter().any(|y| *y < bottom) && heights(shape.bottom).iter().any(|y| *y >= top)
    };
    shapes.iter().filter(touches).map(|shape| shape.tile).fold(whole, Tile::max)
}

fn colour(tile: Tile) -> Rgba {
    match tile {
        Tile::Empty => [252, 252, 250, 255],
        Tile::OneWay => [176, 160, 136, 255],
        Tile::Ladder => [236, 208, 120, 255],
        Tile::Hazard => [200, 40, 50, 255],
        Tile::Goal => [120, 210, 130, 255],
        _ => [58, 62, 72, 255],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_too_large_to_make_out_is_cropped_to_its_bodies() {
        let level = Area::new([0.0; 2], [8000.0; 2]);
        let bodies = Area::new([100.0; 2], [10.0; 2]);
        assert_eq!(frame(Some(level), Some(bodies)), bodies.grown(32.0));
        assert_eq!(frame(Some(level), None), level.grown(1.0));
    }
}
