//! A 2D level, as its players see it.

use std::ops::Range;

use lockstride::levels::Tile;
use lockstride::physics::{TileGrid, mover, platformer};
use lockstride::{Entity, World};

use super::View;
use super::area::Area;
use super::canvas::{Canvas, Rgba};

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

    fn level(&self, world: &World) -> Option<Area> {
        let grid = world.try_resource::<TileGrid>().filter(|grid| !grid.size().contains(&0))?;
        Some(Area::new(grid.origin().map(f64::from), grid.size().map(f64::from)))
    }

    fn paint_level(&self, world: &World, canvas: &mut Canvas) {
        let (Some(grid), Some(level)) = (world.try_resource::<TileGrid>(), self.level(world)) else { return };
        canvas.shade(|pixel| {
            let (columns, rows) = (cells(pixel, level, 0), cells(pixel, level, 1));
            // A pixel that covers many tiles shows any that is not empty, so that a thin floor stays in sight.
            let tiles = rows.flat_map(|y| columns.clone().map(move |x| grid.tile(x, y)));
            tiles.max().map(colour)
        });
    }
}

/// The level's cells under a pixel, along one axis.
fn cells(pixel: Area, level: Area, axis: usize) -> Range<i32> {
    pixel.min[axis].max(level.min[axis]).floor() as i32..pixel.max[axis].min(level.max[axis]).ceil() as i32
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
