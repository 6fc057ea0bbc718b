//! Rays among tiles, by Amanatides and Woo's grid traversal.
//!
//! A ray steps into one new column or row at a time, so it cannot slip between two tiles that share a corner.

use lockstride_levels::Tile;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_physics_2d::{Overview, TileGrid};

use crate::code::{Code, Codes};
use crate::fan::{Fan, Reading};

/// The level, from one body's centre.
pub(super) struct Viewpoint<'a> {
    grid: &'a TileGrid,
    overview: &'a Overview,
    fan: &'a Fan,
    origin: [f64; 2],
    cell: [i64; 2],
    /// What the centre is in, but for solids. A ray passes that until it comes to a cell with none, or else a body on a
    /// ladder would be blind.
    around: Codes,
}

impl<'a> Viewpoint<'a> {
    pub(super) fn new(grid: &'a TileGrid, fan: &'a Fan, origin: [f64; 2]) -> Self {
        let overview = grid.overview();
        let cell = Overview::cell_of(origin);
        let mut around = Codes::default();
        let mut add = |code: u8| {
            if code != Code::Solid as u8 {
                around = around.with(code);
            }
        };
        if let Some(code) = overview.whole(cell) {
            add(code);
        } else {
            add(grid.parts(cell[X] as i32, cell[Y] as i32).0 as u8);
            grid.raycast_parts(cell, origin, [0.0; 2], &mut |tile, _| add(tile as u8));
        }
        Self { grid, overview, fan, origin, cell, around }
    }

    /// The first tile or shape along a direction of length 1.
    #[inline]
    pub(super) fn cast(&self, direction: [f64; 2]) -> Reading {
        let mut columns = Lines::ahead(self.origin[X], self.cell[X], direction[X]);
        let mut rows = Lines::ahead(self.origin[Y], self.cell[Y], direction[Y]);
        let mut reading = self.fan.miss();
        let mut around = self.around;
        let mut entered = 0.0;
        while entered < reading.distance {
            let cell = [columns.current, rows.current];
            let present = match self.overview.whole(cell) {
                Some(code) if self.stops_at(code, around) => return Reading { distance: entered, code },
                Some(code) => Codes::default().with(code),
                None => self.meet_parts(cell, direction, entered, around, &mut reading),
            };
            around = around.shared_with(present);
            entered = if columns.next < rows.next { columns.advance() } else { rows.advance() };
        }
        reading
    }

    #[inline(always)]
    fn stops_at(&self, code: u8, around: Codes) -> bool {
        !(self.fan.passes.has(code) | around.has(code))
    }

    /// Offers what is in a cell with shapes, which the ray has entered at a distance. Returns all that the cell holds.
    #[inline(never)]
    fn meet_parts(
        &self,
        cell: [i64; 2],
        direction: [f64; 2],
        entered: f64,
        around: Codes,
        nearest: &mut Reading,
    ) -> Codes {
        let range = self.fan.range;
        let (whole, parts) = self.grid.parts(cell[X] as i32, cell[Y] as i32);
        let mut offer = |tile: Tile, distance: f64| {
            if self.stops_at(tile as u8, around) {
                nearest.offer(distance, if tile == Tile::Solid { Code::Shape as u8 } else { tile as u8 });
            }
        };
        offer(whole, entered);
        self.grid.raycast_parts(cell, self.origin, direction.map(|part| part * range), &mut |tile, t| {
            offer(tile, t * range)
        });
        parts.iter().fold(Codes::default().with(whole as u8), |present, part| present.with(part.tile as u8))
    }
}

/// The columns, or the rows, on a ray's way.
struct Lines {
    current: i64,
    step: i64,
    /// The distance at which it leaves the current one.
    next: f64,
    /// The distance through one. It is infinite for a ray that goes along them.
    spacing: f64,
}

impl Lines {
    #[inline(always)]
    fn ahead(origin: f64, current: i64, direction: f64) -> Self {
        let spacing = 1.0 / direction.abs();
        let (step, gap) =
            if direction < 0.0 { (-1, origin - current as f64) } else { (1, (current + 1) as f64 - origin) };
        Self { current, step, next: gap * spacing, spacing }
    }

    /// Goes on to the next, and returns the distance at which that is entered.
    #[inline(always)]
    fn advance(&mut self) -> f64 {
        let entered = self.next;
        self.current += self.step;
        self.next += self.spacing;
        entered
    }
}
