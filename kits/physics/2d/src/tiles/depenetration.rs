//! Depenetration: freeing a box that starts inside tiles or shapes.
//!
//! It tries the places nearby at which the box is flush with a grid line or a shape, and takes the nearest free one.

use lockstride_engine::math::{self, min};
use lockstride_levels::Tile;

use super::shapes::{Face, Obstacle};
use super::{Fit, TileGrid};
use crate::rect::{Rect, X, Y};

/// The most places in x that are tried beside shapes. It bounds the cost of a body that stays embedded.
const MOST_COLUMNS: usize = 24;

impl TileGrid {
    /// The nearest free place, if there is one within reach. Of two as near, it is the upper, and then the left one.
    pub(crate) fn nearest_free(&self, rect: Rect) -> Option<Rect> {
        let mut search = Search { grid: self, start: rect, best: None };
        for y in flush_places(rect, Y) {
            flush_places(rect, X).for_each(|x| search.consider([x, y]));
        }
        let [dx, dy] = rect.size.map(reach);
        let around =
            Rect { min: rect.shifted([-dx, -dy]).min, size: [rect.size[X] + 2.0 * dx, rect.size[Y] + 2.0 * dy] };
        if self.has_shapes_near(around, [0.0; 2]) {
            search.among_shapes(around);
        }
        search.best.map(|(_, place)| place)
    }
}

struct Search<'a> {
    grid: &'a TileGrid,
    start: Rect,
    /// The square of its distance, and the place.
    best: Option<(f64, Rect)>,
}

impl Search<'_> {
    fn consider(&mut self, min: [f64; 2]) {
        let place = Rect { min, ..self.start };
        if let Some(distance) = self.gain(min).filter(|_| !self.grid.blocks(place)) {
            self.best = Some((distance, place));
        }
    }

    /// The square of a place's distance, if that is the least so far.
    fn gain(&self, place: [f64; 2]) -> Option<f64> {
        let [dx, dy] = [X, Y].map(|axis| place[axis] - self.start.min[axis]);
        Some(dx * dx + dy * dy).filter(|distance| self.best.is_none_or(|(least, _)| *distance < least))
    }

    /// For each likely x, it goes up and down past whatever is in the way.
    fn among_shapes(&mut self, around: Rect) {
        let grid = self.grid;
        let start = self.start;
        let mut columns = smallvec::SmallVec::<[f64; MOST_COLUMNS + 1]>::new();
        let beside_shapes =
            grid.shapes_among(Fit::Skin.cells(around), &[Tile::Solid]).flat_map(|(_, it)| beside(&it, start));
        for x in flush_places(start, X).chain(beside_shapes) {
            let distance = |x: &f64| (x - start.min[X]).abs();
            if distance(&x) <= reach(start.size[X]) && !columns.contains(&x) {
                columns.insert(columns.partition_point(|other| distance(other) <= distance(&x)), x);
                columns.truncate(MOST_COLUMNS);
            }
        }
        for x in columns {
            for face in [Face::Top, Face::Bottom] {
                let mut place = start.with(X, x);
                while (place.min[Y] - start.min[Y]).abs() <= reach(start.size[Y]) && self.gain(place.min).is_some() {
                    let Some(y) = way_out(grid, place, face) else {
                        self.consider(place.min);
                        break;
                    };
                    place.min[Y] = y;
                }
            }
        }
    }
}

/// Where the corner of a box is when it is flush with a side, and when it has left a sloped face by the shortest way.
fn beside(obstacle: &Obstacle, rect: Rect) -> [f64; 4] {
    let [over, under] = [Face::Top, Face::Bottom].map(|face| {
        let slope = obstacle.edge(face).slope;
        let depth = if obstacle.overlaps(rect) { -obstacle.gap(face, rect) } else { 0.0 };
        rect.min[X] + depth * face.way() * slope / (1.0 + slope * slope)
    });
    [obstacle.left - rect.size[X], obstacle.right, over, under]
}

/// The y at which a box has left, by one face, all that it is in now. Nothing if it is free.
fn way_out(grid: &TileGrid, rect: Rect, face: Face) -> Option<f64> {
    let cells @ [_, rows] = &Fit::Skin.cells(rect);
    let past_row = |row: i64| if face == Face::Top { row as f64 - rect.size[Y] } else { (row + 1) as f64 };
    let whole = rows.clone().filter(|row| grid.solids.any([cells[X].clone(), *row..row + 1])).map(past_row);
    let shapes = grid.shapes_among(cells.clone(), &[Tile::Solid]).filter(|(_, obstacle)| obstacle.overlaps(rect));
    let ways = whole.chain(shapes.map(|(_, obstacle)| obstacle.contact(face, rect)));
    // Rounding must not leave it where it is.
    let least = if face == Face::Top { rect.min[Y].next_down() } else { rect.min[Y].next_up() };
    let further = if face == Face::Top { min } else { math::max };
    ways.reduce(further).map(|y| further(y, least))
}

/// How far a box is moved at most, along an axis on which it has this size.
fn reach(size: f64) -> f64 {
    min(1.0 + size / 2.0, 2.0)
}

/// Where the box's corner is now, and where it is when a side lies on a grid line nearby. Among whole tiles, the nearest
/// free place is always at one of these.
fn flush_places(rect: Rect, axis: usize) -> impl Iterator<Item = f64> {
    let start = rect.min[axis];
    let size = rect.size[axis];
    let backward = [2.0, 1.0, 0.0].map(|cells| rect.max(axis).floor() - cells - size);
    let forward = [1.0, 2.0].map(|cells| start.floor() + cells);
    backward.into_iter().chain([start]).chain(forward).filter(move |place| (place - start).abs() <= reach(size))
}
