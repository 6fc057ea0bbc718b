//! Overlaps, sweeps and rays, against whole tiles and shapes.
//!
//! A sweep walks the [grid](super::traversal) in order of time, so its cost follows the cells that it crosses. The time
//! of impact with a whole tile is that at which its cell is entered. A shape in such a cell then gets an exact test.

use std::collections::BTreeMap;
use std::ops::Range;

use lockstride_engine::math::max;
use lockstride_engine::{Entity, StandardFloats};
use lockstride_levels::{Tile, Trapezoid};
use lockstride_spatial::layers::Layer;
use serde::Serialize;

use super::grid::shared;
use super::shapes::Obstacle;
use super::stacks::NO_STACK;
use super::traversal::{Crossings, contains};
use super::{Fit, TileGrid, cells_of};
use crate::rect::{Bounds, FAR, Rect, SKIN, X, Y};

/// The tiles that a moving box enters at one time, or one body that it meets.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileHit {
    /// The least part of the move, from 0 to 1, at which it overlaps them. At the `f64` before, it does not.
    /// For a shape, it is the part at which the box touches that.
    pub t: f64,
    /// Its corner then: `position + delta * t`.
    pub position: [f64; 2],
    /// Each one's column and row.
    pub tiles: Vec<[i64; 2]>,
    /// For each of those, the index among the game's materials of the tile or shape that is met.
    pub materials: Vec<u8>,
    /// For each of those, its collision layer.
    #[serde(skip)]
    pub layers: Vec<Layer>,
    /// The body, and then there are no tiles. Otherwise it is [`Entity::NONE`].
    #[serde(skip)]
    pub entity: Entity,
}

/// Where a ray meets a tile or a body.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TileRayHit {
    /// The part of the ray, from 0 to 1.
    pub t: f64,
    /// The first point in the tile.
    pub position: [f64; 2],
    /// Its column and row. For a body, they are those of the point.
    pub tile: [i64; 2],
    /// Out of the side that was met, and of length 1. It is zero for a ray that starts inside.
    pub normal: [f64; 2],
    /// The index among the game's materials of the tile or shape that was met.
    pub material: u8,
    /// Its collision layer.
    #[serde(skip)]
    pub layer: Layer,
    /// The body, or [`Entity::NONE`] for a tile.
    #[serde(skip)]
    pub entity: Entity,
}

/// The first contact of a move.
#[derive(Clone, Copy)]
pub(crate) struct Impact {
    pub(crate) t: f64,
    pub(crate) tile: [i64; 2],
    normal: [f64; 2],
    pub(super) material: u8,
}

/// A box covers `x..x + w` and `y..y + h`, with the sums rounded. A query with a negative size, or with a number that is
/// not within 10⁹ of zero, finds nothing. Only cells of the level that hold nothing are found as [`Tile::Empty`]. A cell
/// that a shape fills in part is found where the shape is met.
impl TileGrid {
    /// The tiles of some classes that a box overlaps, row by row.
    pub fn overlap<'a>(
        &'a self,
        position: [f64; 2],
        size: [f64; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = [i64; 2]> + 'a {
        let _floats = StandardFloats::enter();
        let rect = Rect { min: position, size };
        let cells = is_sound(position, size, [0.0; 2]).then(|| Fit::Exact.cells(rect));
        self.candidates(cells.unwrap_or_default(), classes).filter(move |cell| {
            let _floats = StandardFloats::enter();
            self.is_whole(*cell, classes) || self.impact_in(*cell, rect, [0.0; 2], classes).is_some()
        })
    }

    /// The tiles of some classes that a box enters as it moves by `delta` through them all, in order of time. Those that
    /// it starts in come at 0. The cost follows the cells that it crosses.
    pub fn sweep<'a>(
        &'a self,
        position: [f64; 2],
        size: [f64; 2],
        delta: [f64; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = TileHit> + 'a {
        let _floats = StandardFloats::enter();
        let start = Rect { min: position, size };
        let meets_sides = classes.contains(&Tile::Solid);
        let mut crossings =
            is_sound(position, size, delta).then(|| Crossings::new(self, start, delta, Fit::Exact, meets_sides));
        let mut next = crossings.is_some().then(|| (0.0_f64, [Fit::Exact.cells(start), Default::default()]));
        // A shape is met some time after its cell is entered. The bits of a time sort as the time does.
        let mut found = BTreeMap::<u64, Vec<([i64; 2], u8)>>::new();
        std::iter::from_fn(move || {
            let _floats = StandardFloats::enter();
            while let Some((t, cells)) =
                next.take_if(|(t, _)| found.keys().next().is_none_or(|first| *first >= t.to_bits()))
            {
                for cell in cells.into_iter().flat_map(|cells| self.candidates(cells, classes)) {
                    let shape =
                        || self.impact_in(cell, start, delta, classes).map(|(time, it)| (max(time, t), it.material));
                    let whole = self.is_whole(cell, classes).then(|| (t, self.material_at(self.index(cell))));
                    if let Some((time, material)) = whole.or_else(shape) {
                        found.entry((time + 0.0).to_bits()).or_default().push((cell, material));
                    }
                }
                next =
                    crossings.as_mut().and_then(Crossings::next).map(|crossing| (crossing.t + 0.0, crossing.cells()));
            }
            let (t, met) = found.pop_first().map(|(bits, met)| (f64::from_bits(bits), met))?;
            let (tiles, materials): (Vec<_>, _) = met.into_iter().unzip();
            let layers = tiles.iter().map(|tile| self.layer_met(*tile, start, delta, classes)).collect();
            let position = [X, Y].map(|axis| position[axis] + delta[axis] * t);
            Some(TileHit { t, position, tiles, materials, layers, entity: Entity::NONE })
        })
    }

    /// The first tile of some classes on the way from `origin` by `delta`. It does not pass between two that share a corner.
    pub fn raycast(&self, origin: [f64; 2], delta: [f64; 2], classes: &[Tile]) -> Option<TileRayHit> {
        let _floats = StandardFloats::enter();
        let point = is_sound(origin, [0.0; 2], delta).then_some(Rect { min: origin, size: [0.0; 2] })?;
        let Impact { t, tile, normal, material } = self.first_impact(point, delta, Fit::Exact, classes)?;
        let position = [X, Y].map(|axis| origin[axis] + delta[axis] * t);
        let layer = self.layer_met(tile, point, delta, classes);
        Some(TileRayHit { t, position, tile, normal, material, layer, entity: Entity::NONE })
    }

    /// The class of each part of a shape in one cell that a ray meets, and the part of `delta` at which it does. One
    /// that `origin` is inside is met at 0, even by a ray of no length.
    pub fn raycast_parts(&self, cell: [i64; 2], origin: [f64; 2], delta: [f64; 2], visit: &mut dyn FnMut(Tile, f64)) {
        let _floats = StandardFloats::enter();
        let point = Rect { min: origin, size: [0.0; 2] };
        for trapezoid in self.content(cell).1.iter().filter(|_| is_sound(origin, point.size, delta)) {
            if let Some((t, _)) = Obstacle::new(trapezoid, cell).impact(point, delta) {
                visit(trapezoid.tile, t);
            }
        }
    }

    /// The collision layer of what a move meets first in a cell.
    pub(super) fn layer_met(&self, cell: [i64; 2], start: Rect, delta: [f64; 2], classes: &[Tile]) -> Layer {
        if self.index(cell).is_none_or(|index| self.stacks.id(index) == NO_STACK) {
            return Layer::NONE;
        }
        let shape = self.impact_in(cell, start, delta, classes).filter(|_| !self.is_whole(cell, classes));
        self.layer_of(cell, shape.map(|(_, trapezoid)| trapezoid))
    }

    pub(crate) fn first_impact(&self, start: Rect, delta: [f64; 2], fit: Fit, classes: &[Tile]) -> Option<Impact> {
        let whole = self.first_whole(start, delta, fit, classes);
        // A slope wins a tie with the corner of the tile under it, which lies on its surface.
        let until = whole.map_or(1.0, |whole| whole.t + SKIN / max(max(delta[X].abs(), delta[Y].abs()), SKIN));
        self.first_shape(start, delta, until, classes).or(whole)
    }

    fn first_whole(&self, start: Rect, delta: [f64; 2], fit: Fit, classes: &[Tile]) -> Option<Impact> {
        let impact = |t, tile, normal| Impact { t, tile, normal, material: self.material_at(self.index(tile)) };
        if let Some(tile) = self.among(fit.cells(start), classes).next() {
            return Some(impact(0.0, tile, [0.0; 2]));
        }
        let mut crossings = Crossings::new(self, start, delta, fit, classes.contains(&Tile::Solid));
        std::iter::from_fn(|| crossings.next()).find_map(|crossing| {
            let [row, column] = crossing.beside();
            let is_pinched = crossing.kept(X).is_empty() && self.among(column, classes).next().is_some();
            crossing.cells().into_iter().zip([Y, X]).chain(is_pinched.then_some((row, Y))).find_map(|(cells, side)| {
                let normal = [X, Y].map(|axis| if axis == side { -delta[axis].signum() } else { 0.0 });
                Some(impact(crossing.t, self.among(cells, classes).next()?, normal))
            })
        })
    }

    /// The first shape that is met by the time `until`.
    pub(super) fn first_shape(&self, start: Rect, delta: [f64; 2], until: f64, classes: &[Tile]) -> Option<Impact> {
        self.shapes.as_ref()?;
        let mut first: Option<Impact> = None;
        // It returns the time of the first so far.
        let mut look = |cells| {
            self.shapes_among(cells, classes).for_each(|(tile, obstacle)| {
                let is_sooner = |(t, _): &(f64, _)| *t <= until && first.is_none_or(|first| *t < first.t);
                first = obstacle
                    .impact(start, delta)
                    .filter(is_sooner)
                    .map(|(t, normal)| Impact { t, tile, normal, material: obstacle.material })
                    .or(first);
            });
            first.map_or(until, |first| first.t)
        };
        if delta.iter().all(|part| part.abs() <= 1.0) {
            look(cells_of(Bounds::of(start).including(start.shifted(delta))));
            return first;
        }
        let mut soonest = look(Fit::Exact.cells(start));
        let mut crossings = Crossings::new(self, start, delta, Fit::Exact, false);
        while let Some(crossing) = crossings.next().filter(|crossing| crossing.t <= soonest) {
            crossing.cells().into_iter().chain(crossing.beside()).for_each(|cells| soonest = look(cells));
        }
        first
    }

    /// The first shape that is met in a cell, and when.
    fn impact_in(&self, cell: [i64; 2], start: Rect, delta: [f64; 2], classes: &[Tile]) -> Option<(f64, &Trapezoid)> {
        let wanted = self.content(cell).1.iter().filter(|trapezoid| classes.contains(&trapezoid.tile));
        let impacts = wanted.filter_map(|it| Some((Obstacle::new(it, cell).impact(start, delta)?.0, it)));
        impacts.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Those of these cells that a tile of some classes fills.
    pub(crate) fn among<'a>(
        &'a self,
        cells: [Range<i64>; 2],
        classes: &'a [Tile],
    ) -> impl Iterator<Item = [i64; 2]> + 'a {
        self.candidates(cells, classes).filter(|cell| self.is_whole(*cell, classes))
    }

    fn is_whole(&self, cell: [i64; 2], classes: &[Tile]) -> bool {
        match self.content(cell) {
            (Tile::Empty, shape) if !shape.is_empty() || self.index(cell).is_none() => false,
            (tile, _) => classes.contains(&tile),
        }
    }

    /// Those of these cells that may hold anything of some classes, row by row.
    fn candidates(&self, [columns, rows]: [Range<i64>; 2], classes: &[Tile]) -> impl Iterator<Item = [i64; 2]> + use<> {
        // Outside the level there are only the side walls, and a box there may be very large.
        let meets_sides = classes.contains(&Tile::Solid) && !self.is_open() && !contains(&self.extent(X), &columns);
        let [columns, rows] = if meets_sides {
            [columns, rows]
        } else {
            [shared(&columns, &self.extent(X)), shared(&rows, &self.extent(Y))]
        };
        rows.take(if columns.is_empty() { 0 } else { usize::MAX })
            .flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }
}

pub(super) fn is_sound(position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> bool {
    [position, size, delta].as_flattened().iter().all(|number| number.abs() <= FAR as f64)
        && size[X] >= 0.0
        && size[Y] >= 0.0
}
