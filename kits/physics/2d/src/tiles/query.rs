//! Queries with options: they pass through some layers, and may hit a game's bodies too.

use lockstride_engine::{Entity, StandardFloats, World};
use lockstride_levels::Tile;
use lockstride_spatial::layers::{Layer, QueryOptions};

use super::shapes::Obstacle;
use super::slide::Slide;
use super::sweep::{TileHit, TileRayHit, is_sound};
use super::{TileGrid, cell};
use crate::rect::{Bounds, Rect, X, Y};

/// The broad phase of a game's bodies. The kit that has them adds this as a resource, so that a [`TileQuery`] hits them.
///
/// It shows a visitor each body near the way of a box that moves by a delta, once or more, up to a part of that move.
/// The visitor answers the part that is still of interest.
#[derive(Clone, Copy, Debug)]
pub struct BodySearch(pub fn(&World, Rect, [f64; 2], f64, BodyVisitor));

/// See [`BodySearch`].
pub type BodyVisitor<'a> = &'a mut dyn FnMut(Entity, Rect) -> f64;

/// The queries of a game's [`TileGrid`], with options. Of two bodies that are met at one time, that with the lesser handle
/// comes first, and a tile comes before both.
#[derive(Clone, Copy)]
pub struct TileQuery<'a> {
    world: &'a World,
    grid: &'a TileGrid,
    bodies: Option<&'a BodySearch>,
}

impl<'a> TileQuery<'a> {
    /// It is cheap to make, but for the first with each set of [ignored layers](TileGrid::ignoring).
    ///
    /// # Panics
    /// If the game does not have the kit `physics.tiles`.
    pub fn new(world: &'a World, options: &QueryOptions) -> Self {
        let grid = world.resource::<TileGrid>().ignoring(&options.ignores);
        Self { world, grid, bodies: world.try_resource().filter(|_| options.characters) }
    }

    /// The level without the ignored layers, for the queries of cells and for an [`overlap`](TileGrid::overlap).
    pub fn grid(&self) -> &'a TileGrid {
        self.grid
    }

    /// The bodies that a box overlaps.
    pub fn bodies_in(&self, position: [f64; 2], size: [f64; 2]) -> impl Iterator<Item = Entity> + use<> {
        let _floats = StandardFloats::enter();
        let rect = Rect { min: position, size };
        self.bodies_met(rect, [0.0; 2], &|body| rect.overlaps(body).then_some(0.0)).map(|(_, entity)| entity)
    }

    /// As [`TileGrid::raycast`]. It passes through the bodies that `origin` is inside.
    pub fn raycast(&self, origin: [f64; 2], delta: [f64; 2], classes: &[Tile]) -> Option<TileRayHit> {
        let _floats = StandardFloats::enter();
        let mut first = self.grid.raycast(origin, delta, classes);
        let until = |first: Option<TileRayHit>| first.map_or(1.0, |hit| hit.t);
        self.search(Rect { min: origin, size: [0.0; 2] }, delta, until(first), &mut |entity, body| {
            if let Some((t, side)) = body.time_of_impact(origin, delta)
                && first.is_none_or(|first| (t, entity) < (first.t, first.entity))
            {
                let position = [X, Y].map(|axis| origin[axis] + delta[axis] * t);
                let normal = [X, Y].map(|axis| if axis == side { -delta[axis].signum() } else { 0.0 });
                let tile = position.map(cell);
                first = Some(TileRayHit { t, position, tile, normal, material: 0, layer: Layer::NONE, entity });
            }
            until(first)
        });
        first
    }

    /// As [`TileGrid::sweep`], with a hit of its own for each body but those that the box starts in.
    pub fn sweep(
        &self,
        position: [f64; 2],
        size: [f64; 2],
        delta: [f64; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = TileHit> + use<'a> {
        let _floats = StandardFloats::enter();
        let start = Rect { min: position, size };
        let mut bodies = self.bodies_met(start, delta, &|body| time_of_impact(start, delta, body)).peekable();
        let mut tiles = self.grid.sweep(position, size, delta, classes).peekable();
        std::iter::from_fn(move || {
            let _floats = StandardFloats::enter();
            let body = bodies.next_if(|(t, _)| tiles.peek().is_none_or(|tiles| *t < tiles.t));
            let Some((t, entity)) = body else { return tiles.next() };
            let position = [X, Y].map(|axis| position[axis] + delta[axis] * t);
            Some(TileHit { t, position, tiles: Vec::new(), materials: Vec::new(), layers: Vec::new(), entity })
        })
    }

    /// As [`TileGrid::move_box`]. Bodies are solid to it, but for those that it starts in.
    pub fn move_box(&self, position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> Slide {
        let start = Rect { min: position, size };
        let boxes = |Bounds { min, max }: Bounds, show: &mut dyn FnMut(Rect, Tile, Entity)| {
            let region = Rect { min, size: [X, Y].map(|axis| max[axis] - min[axis]) };
            self.search(region, [0.0; 2], 1.0, &mut |entity, body| {
                if start.is_clear_of(body) {
                    show(body, Tile::Solid, entity);
                }
                1.0
            });
        };
        let meets_box = |from: Rect, leg: [f64; 2]| {
            let mut meets = false;
            self.search(from, leg, 1.0, &mut |_, body| {
                meets |= start.is_clear_of(body) && time_of_impact(from, leg, body).is_some();
                if meets { 0.0 } else { 1.0 }
            });
            meets
        };
        self.grid.move_box_among(start, delta, &boxes, &meets_box)
    }

    /// The bodies for which `time` has one, in order.
    fn bodies_met(
        &self,
        start: Rect,
        delta: [f64; 2],
        time: &dyn Fn(Rect) -> Option<f64>,
    ) -> impl Iterator<Item = (f64, Entity)> + use<> {
        // The bits of a time sort as the time does.
        let mut met = Vec::new();
        self.search(start, delta, 1.0, &mut |entity, body| {
            met.extend(time(body).map(|t| [(t + 0.0).to_bits(), entity.to_bits()]));
            1.0
        });
        met.sort_unstable();
        met.dedup();
        met.into_iter().map(|[t, entity]| (f64::from_bits(t), Entity::from_bits(entity)))
    }

    fn search(&self, start: Rect, delta: [f64; 2], until: f64, visit: BodyVisitor) {
        if let Some(BodySearch(search)) = self.bodies.filter(|_| is_sound(start.min, start.size, delta)) {
            search(self.world, start, delta, until, visit);
        }
    }
}

/// When a box that starts outside a body touches it on its way in.
fn time_of_impact(start: Rect, delta: [f64; 2], body: Rect) -> Option<f64> {
    start.is_clear_of(body).then(|| Some(Obstacle::of_box(body, Tile::Solid, Entity::NONE).impact(start, delta)?.0))?
}
