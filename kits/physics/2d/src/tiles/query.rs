//! Queries with options: they pass through some layers, and may hit a game's bodies too.

use std::cell::Cell;

use lockstride_engine::math::{clamp, max, min};
use lockstride_engine::{Entity, StandardFloats, World};
use lockstride_levels::Tile;
use lockstride_spatial::layers::{Layer, QueryOptions};

use super::box_search::{BoxHit, BoxSearch, BoxVisitor};
use super::slide::{Slide, without_skin};
use super::sweep::{TileHit, TileRayHit, is_sound};
use super::{TileGrid, cell};
use crate::rect::{Rect, SKIN, X, Y};

/// A game's bodies. The kit that has them adds this as a resource, so that a [`TileQuery`] hits them.
#[derive(Clone, Copy, Debug)]
pub struct BodySearch {
    /// Their broad phase, as in a [`BoxSearch`].
    pub search: fn(&World, Rect, [f64; 2], f64, BoxVisitor),
    /// Each one, by its number there.
    pub entities: fn(&World) -> &[Entity],
}

/// The queries of a game's [`TileGrid`], with options. Of two bodies that are met at one time, that in the lesser row
/// comes first, and a tile comes before both.
///
/// # Panics
/// A query for `characters` does, within a parallel system that moves the bodies.
#[derive(Clone, Copy)]
pub struct TileQuery<'a> {
    world: &'a World,
    grid: &'a TileGrid,
    bodies: Option<&'a BodySearch>,
}

/// Where a body ends one straight leg of a move.
#[derive(Clone, Copy)]
struct Stop {
    /// The start of the leg.
    from: [f64; 2],
    hit: BoxHit,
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

    /// The bodies that a box overlaps, in row order.
    pub fn bodies_in(&self, position: [f64; 2], size: [f64; 2]) -> impl Iterator<Item = Entity> + use<'a> {
        let _floats = StandardFloats::enter();
        let entities = self.entities();
        BoxSearch(&self.search()).overlap(Rect { min: position, size }).map(|row| entities[row])
    }

    /// As [`TileGrid::raycast`]. It passes through the bodies that `origin` is inside.
    pub fn raycast(&self, origin: [f64; 2], delta: [f64; 2], classes: &[Tile]) -> Option<TileRayHit> {
        let _floats = StandardFloats::enter();
        let tile = self.grid.raycast(origin, delta, classes);
        let body = BoxSearch(&self.search()).raycast(origin, delta, tile.map_or(1.0, |tile| tile.t));
        match body.filter(|body| tile.is_none_or(|tile| is_before(body.t, delta[body.axis], tile.t))) {
            Some(BoxHit { t, position, normal, number, .. }) => {
                let entity = self.entities()[number];
                Some(TileRayHit {
                    t,
                    position,
                    tile: position.map(cell),
                    normal,
                    material: 0,
                    layer: Layer::NONE,
                    entity,
                })
            }
            None => tile,
        }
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
        let entities = self.entities();
        let mut bodies = BoxSearch(&self.search()).sweep(Rect { min: position, size }, delta).peekable();
        let mut tiles = self.grid.sweep(position, size, delta, classes).peekable();
        let mut last = 0.0;
        std::iter::from_fn(move || {
            let _floats = StandardFloats::enter();
            let body = bodies.next_if(|(t, _, axis)| tiles.peek().is_none_or(|it| is_before(*t, delta[*axis], it.t)));
            let Some((t, row, _)) = body else { return tiles.next().inspect(|tiles| last = tiles.t) };
            // One that has lost a tie comes at the time of the tile.
            let t = max(t, last);
            let position = [X, Y].map(|axis| position[axis] + delta[axis] * t);
            let entity = entities[row];
            Some(TileHit { t, position, tiles: Vec::new(), materials: Vec::new(), layers: Vec::new(), entity })
        })
    }

    /// As [`TileGrid::move_box`]. Bodies stop it as solid tiles do, but for those that it starts in.
    pub fn move_box(&self, position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> Slide {
        let _floats = StandardFloats::enter();
        let start = Rect { min: position, size };
        let (slide, stop) = self.move_to_body(start, delta);
        let Some(Stop { from, hit }) = stop else { return self.grid.with_surface(start, delta, slide) };
        let other = 1 - hit.axis;
        if from == slide.elbow {
            // A tile has taken the other axis already.
            let floor = slide.floor && other == Y;
            let ceiling = slide.ceiling && other == Y;
            let slide = Slide { position: hit.position, wall: other == X, floor, ceiling, ..slide };
            return self.stopped_by(hit, self.grid.with_surface(start, delta, slide));
        }
        let mut rest = [0.0; 2];
        let left = position[other] + delta[other] - hit.position[other];
        // A slope may have taken it past its goal.
        rest[other] = if left * delta[other] > 0.0 { left } else { 0.0 };
        let elbow = Rect { min: hit.position, size };
        let slide = match self.move_to_body(elbow, rest) {
            (slide, None) => self.grid.with_surface(elbow, rest, slide),
            (_, Some(Stop { hit, .. })) => {
                self.stopped_by(hit, Slide { position: hit.position, wall: other == X, ..Slide::default() })
            }
        };
        self.stopped_by(hit, slide)
    }

    /// The move among the tiles alone, and the first body on its way.
    fn move_to_body(&self, start: Rect, delta: [f64; 2]) -> (Slide, Option<Stop>) {
        let last = Cell::new(start.min);
        let stop = Cell::new(None);
        let slide = self.grid.trace_move(start, delta, &|to| {
            let from = last.replace(to);
            if from != to && stop.get().is_none() {
                stop.set(self.stop_between(Rect { min: from, ..start }, to));
            }
        });
        (slide, stop.get())
    }

    fn stop_between(&self, start: Rect, to: [f64; 2]) -> Option<Stop> {
        let from = start.min;
        let mut hit = BoxSearch(&self.search()).cast(start, [X, Y].map(|axis| to[axis] - from[axis]))?;
        hit.position[hit.axis] = start.flush_with(hit.rect, hit.axis, hit.normal[hit.axis] < 0.0);
        // Only the leg itself is known to be free of tiles.
        let on_leg = |axis: usize| clamp(hit.position[axis], min(from[axis], to[axis]), max(from[axis], to[axis]));
        hit.position = without_skin(Rect { min: [X, Y].map(on_leg), ..start });
        Some(Stop { from, hit })
    }

    /// A floor or a ceiling goes before a wall.
    fn stopped_by(&self, hit: BoxHit, mut slide: Slide) -> Slide {
        if hit.axis == Y || !(slide.floor || slide.ceiling) {
            slide.material = Some(0);
            slide.layer = Layer::NONE;
        }
        if hit.axis == Y || slide.entity == Entity::NONE {
            slide.entity = self.entities()[hit.number];
        }
        slide.wall |= hit.axis == X;
        slide.floor |= hit.normal[Y] < 0.0;
        slide.ceiling |= hit.normal[Y] > 0.0;
        slide
    }

    fn entities(&self) -> &'a [Entity] {
        self.bodies.map_or(&[], |bodies| (bodies.entities)(self.world))
    }

    fn search(&self) -> impl Fn(Rect, [f64; 2], f64, BoxVisitor) {
        |start, delta, until, visit| {
            if let Some(bodies) = self.bodies.filter(|_| is_sound(start.min, start.size, delta)) {
                (bodies.search)(self.world, start, delta, until, visit);
            }
        }
    }
}

/// Whether a body is met more than the skin before a tile. `approach` is the whole move toward the body's side.
fn is_before(body: f64, approach: f64, tile: f64) -> bool {
    (tile - body) * approach.abs() > SKIN
}
