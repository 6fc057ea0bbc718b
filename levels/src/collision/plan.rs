//! What each item of a layer will put on the map.

use super::decide::{Judge, given_shape};
use crate::layer::{Area, Item};
use crate::{Error, Shape, Tile, TileLayer, TileLevel};

/// The most corners in the shapes of all distinct tiles and objects that collide.
const MAX_LEVEL_CORNERS: usize = 1 << 23;

/// The parts of an item that act alike.
pub(super) struct Stroke {
    pub(super) turn: Turn,
    /// Each with its material. None if it fills its cell, which lies on the grid.
    pub(super) shapes: Vec<(Shape, u8)>,
    /// That of its first part, which is all of one that fills its cell.
    pub(super) material: u8,
    /// The shape is its whole cell, but the layer lies off the grid.
    pub(super) is_nudged_cell: bool,
}

/// When a stroke is painted. Nothing paints over solid, which goes first so that it hides the shapes inside it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    is_late: bool,
    /// Shapes go after plain tiles, which paint over each other but must not paint over a shape.
    is_late_shape: bool,
    /// The first of the neighbouring rules that make one tile. They share a pass over the cells.
    run: usize,
    pub(super) tile: Tile,
    /// 0 for the level's own map, and from 1 on that of a collision layer.
    pub(super) map: usize,
}

pub(super) struct Plan<'a> {
    pub(super) layer: &'a TileLayer,
    /// For each item.
    pub(super) strokes: Vec<Vec<Stroke>>,
}

impl<'a> Plan<'a> {
    /// `runs` gives the run of each rule, `names` has the collision layers, and `corners` counts those of all plans.
    pub(super) fn new(
        level: &TileLevel,
        judge: &Judge<'a>,
        runs: &[usize],
        names: &[&str],
        corners: &mut usize,
    ) -> Result<Plan<'a>, Error> {
        let layer = judge.layer;
        let of_item = |(index, item)| {
            strokes(judge, index, runs, names, corners).map_err(|error| fault(level, layer, item, error))
        };
        Ok(Plan { layer, strokes: layer.items.iter().enumerate().map(of_item).collect::<Result<_, _>>()? })
    }

    /// The cells that an item's shapes may lie in, from its own cell or for an object in the level.
    pub(super) fn reach(&self, index: usize) -> Option<Area> {
        let shapes = self.strokes[index].iter().flat_map(|stroke| &stroke.shapes);
        Area::around(shapes.filter_map(|(shape, _)| shape.area()).flat_map(Area::ends))
    }
}

fn strokes(
    judge: &Judge<'_>,
    index: usize,
    runs: &[usize],
    names: &[&str],
    corners: &mut usize,
) -> Result<Vec<Stroke>, Error> {
    let layer = judge.layer;
    let given = judge.shape_rule(index).map(|(_, effect)| effect);
    let mut strokes: Vec<Stroke> = Vec::new();
    for part in judge.parts(index).filter(|part| part.item.uses.count > 0) {
        let verdict = judge.verdict(part).filter(|verdict| verdict.tile != Tile::Empty);
        let tile = verdict.map_or(Tile::Empty, |verdict| verdict.tile);
        let is_floor = tile == Tile::Empty;
        let material = judge.material(index, part, is_floor);
        if is_floor && material == 0 {
            continue;
        }
        let is_late = tile != Tile::Solid;
        let is_cell = !part.is_shaped && !layer.has_objects;
        let shape = match part.figure {
            _ if is_floor && !layer.has_objects => None,
            Some(figure) => Some(figure.form.to_shape(figure.transform.then(part.item.image))?),
            None if is_cell && layer.nudge == [0.0; 2] => None,
            None => Some(given_shape(part, given)?),
        };
        let run = verdict.filter(|_| is_late).map_or(0, |verdict| runs[verdict.rule]);
        let name = judge.collision_layer(index, part, is_floor);
        let map = names.iter().position(|known| Some(*known) == name).map_or(0, |place| place + 1);
        let turn = Turn { is_late, is_late_shape: is_late && shape.is_some(), run, tile, map };
        *corners += shape.as_ref().map_or(0, |shape| shape.corners().len());
        if *corners > MAX_LEVEL_CORNERS {
            return Err(Error::shape(format!(
                "the shapes together have more than the limit of {MAX_LEVEL_CORNERS} corners"
            )));
        }
        let shape = shape.map(|shape| (shape, material));
        match strokes.iter_mut().find(|stroke| stroke.turn == turn) {
            Some(stroke) => stroke.shapes.extend(shape),
            None => strokes.push(Stroke {
                turn,
                material,
                is_nudged_cell: is_cell && shape.is_some(),
                shapes: Vec::from_iter(shape),
            }),
        }
    }
    strokes.shrink_to_fit();
    Ok(strokes)
}

/// Gives an error its place in the file.
pub(super) fn fault(level: &TileLevel, layer: &TileLayer, item: &Item, error: Error) -> Error {
    let place = format!(": layer {:?}, {}", layer.name(), item.describe());
    Error::File { path: level.file.clone(), place, cause: error.to_string() }
}
