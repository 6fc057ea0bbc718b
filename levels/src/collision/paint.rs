//! Putting the strokes on the map.

use std::collections::BTreeSet;

use super::plan::{Plan, Stroke, Turn, fault};
use crate::layer::{Area, Tally};
use crate::shape::Store;
use crate::{Error, Tile, TileLevel, TileMap};

/// `maps` are all of one size. Returns, for each plan, the cells or objects that missed the map.
pub(super) fn paint(level: &TileLevel, plans: &[Plan<'_>], maps: &mut [TileMap]) -> Result<Vec<Tally>, Error> {
    let mut passes = BTreeSet::new();
    for (index, plan) in plans.iter().enumerate() {
        passes.extend(plan.strokes.iter().flatten().map(|stroke| (stroke.turn, index)));
    }
    let whole = Area { origin: maps[0].origin().map(i64::from), size: maps[0].size().map(u64::from) };
    let mut outside = vec![Tally::default(); plans.len()];
    for (turn, index) in passes {
        let bounds = level.extent.unwrap_or(whole);
        let map = &mut maps[turn.map];
        let mut pass = Pass { plan: &plans[index], turn, map, bounds, outside: &mut outside[index] };
        let layer = pass.plan.layer;
        let painted = if layer.has_objects { pass.objects() } else { pass.tiles() };
        painted.map_err(|(item, error)| fault(level, layer, &layer.items[item], error))?;
        Store::check_together(&Vec::from_iter(maps.iter().map(|map| &map.shapes)))?;
    }
    Ok(outside)
}

/// An error, with the index of the item that met it.
type Failure = (usize, Error);

/// The strokes of one layer that have the same turn.
struct Pass<'a> {
    plan: &'a Plan<'a>,
    turn: Turn,
    map: &'a mut TileMap,
    /// Cells outside this are left out.
    bounds: Area,
    outside: &'a mut Tally,
}

impl<'a> Pass<'a> {
    /// One for each item.
    fn strokes(&self) -> Vec<Option<&'a Stroke>> {
        self.plan.strokes.iter().map(|strokes| strokes.iter().find(|stroke| stroke.turn == self.turn)).collect()
    }

    fn objects(&mut self) -> Result<(), Failure> {
        let columns = self.bounds.span(0);
        for (index, stroke) in self.strokes().into_iter().enumerate() {
            let Some(stroke) = stroke else { continue };
            for (shape, material) in &stroke.shapes {
                self.map.add_shape_with(shape, self.turn.tile, *material).map_err(|error| (index, error))?;
            }
            let misses = |reach: Area| reach.origin[0] >= columns.end || reach.span(0).end <= columns.start;
            // A solid one is no loss, as all beside the map is solid.
            if self.turn.tile != Tile::Solid && self.plan.reach(index).is_some_and(misses) {
                self.outside.merge(self.plan.layer.items[index].uses);
            }
        }
        Ok(())
    }

    fn tiles(&mut self) -> Result<(), Failure> {
        let layer = self.plan.layer;
        let tile = self.turn.tile;
        let strokes = self.strokes();
        let mut stencils = Vec::new();
        for (index, stroke) in strokes.iter().enumerate() {
            let shaped = stroke.filter(|stroke| !stroke.shapes.is_empty());
            let stencil = shaped.map(|stroke| self.map.stencil(&stroke.shapes, tile)).transpose();
            stencils.push(stencil.map_err(|error| (index, error))?);
        }
        if tile == Tile::Solid && layer.nudge != [0.0; 2] {
            self.fill_between_nudged_cells(&strokes);
        }
        layer.filled_cells().try_for_each(|(origin, index)| {
            let Some(stroke) = strokes[index] else { return Ok(()) };
            let cell = Area { origin, size: layer.items[index].size.map(|side| side as u64) };
            match (cell.intersection(self.bounds), &stencils[index]) {
                // An item with several strokes counts once.
                (None, _) if self.plan.strokes[index][0].turn != self.turn => {}
                (None, _) => self.outside.add(origin),
                (Some(_), Some(stencil)) => self.map.stamp(stencil, origin).map_err(|error| (index, error))?,
                (Some(inside), None) => inside.cells().for_each(|cell| self.map.paint(cell, tile, stroke.material)),
            }
            Ok(())
        })
    }

    /// In a layer that is off the grid, up to four cells share each tile. Where they are all solid it becomes a whole
    /// tile, so that only the rim of the ground costs trapezoids.
    fn fill_between_nudged_cells(&mut self, strokes: &[Option<&Stroke>]) {
        let layer = self.plan.layer;
        let [across, down] = layer.nudge.map(|nudge| u64::from(nudge != 0.0));
        // From the last of those cells to the one that covers the tile's middle, and gives it its material.
        let [left, up] = layer.nudge.map(|nudge| u64::from(nudge - nudge.floor() > 0.5));
        for patch in &layer.patches {
            let is_filled = |cell: [u64; 2]| {
                let stroke = patch.get(cell).and_then(|index| strokes[index]);
                stroke.is_some_and(|stroke| stroke.is_nudged_cell) && self.bounds.holds(patch.corner(cell))
            };
            for [x, y] in patch.cells().filter(|[x, y]| *x >= across && *y >= down) {
                if [[x, y], [x - across, y], [x, y - down], [x - across, y - down]].into_iter().all(is_filled) {
                    let corner = patch.corner([x, y]);
                    let cell = [0, 1].map(|axis| corner[axis] - i64::from(layer.nudge[axis] < 0.0));
                    let stroke = patch.get([x - left, y - up]).and_then(|index| strokes[index]);
                    self.map.paint(cell, Tile::Solid, stroke.map_or(0, |stroke| stroke.material));
                }
            }
        }
    }
}
