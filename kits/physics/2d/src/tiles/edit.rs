//! Changes to the level's tiles while a game runs.

use std::collections::BTreeMap;

use lockstride_engine::{Error, Setup, World};
use lockstride_levels::Tile;
use lockstride_spatial::layers::Layer;
use lockstride_spatial::materials::Materials;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TileGrid;
use super::shapes::{NO_SHAPE, SLOPES, ShapeId};
use super::stacks::Filling;
use crate::rect::{X, Y};

/// The most cells of one edit.
const MAX_CELLS: u64 = 1 << 20;

/// The cells that differ from the level as it was loaded. This is the state, and the grid a cache of it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Edits(BTreeMap<[i32; 2], Edit>);

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "u128", try_from = "u128")]
pub(super) struct Edit {
    pub(super) brush: Brush,
    /// With none, the cell has the level's material while it has the level's tile, and otherwise the default.
    pub(super) material: Option<u8>,
    /// With none and no material, it has the level's layers too while it has the level's tile.
    pub(super) layer: Layer,
}

/// In a save, the low byte is the brush. Above it is one more than the material, if there is any. The upper half is
/// the layer. It is written with as many bytes as it needs, so with no layer it is the same as a `u32`.
impl From<Edit> for u128 {
    fn from(edit: Edit) -> Self {
        let material = edit.material.map_or(0, |material| Self::from(material) + 1);
        Self::from(edit.layer.to_bits()) << 64 | material << 8 | edit.brush as Self
    }
}

impl TryFrom<u128> for Edit {
    type Error = &'static str;

    fn try_from(bits: u128) -> Result<Self, Self::Error> {
        let brush = *Brush::ALL.get(usize::from(bits as u8)).ok_or("no such tile")?;
        let material =
            (bits as u64 >> 8).checked_sub(1).map(u8::try_from).transpose().map_err(|_| "no such material")?;
        Ok(Self { brush, material, layer: Layer::from_bits((bits >> 64) as u64) })
    }
}

/// A class of tile, or a slope.
// Saves hold the number of the variant, so a new one goes last.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(super) enum Brush {
    Empty,
    Solid,
    OneWay,
    Ladder,
    Hazard,
    Goal,
    #[serde(rename = "/")]
    Rising,
    #[serde(rename = "\\")]
    Falling,
}

impl Brush {
    const ALL: [Self; 8] =
        [Self::Empty, Self::Solid, Self::OneWay, Self::Ladder, Self::Hazard, Self::Goal, Self::Rising, Self::Falling];

    fn of(tile: Tile) -> Result<Self, Error> {
        let brush = Self::ALL.into_iter().find(|brush| brush.content() == (tile, NO_SHAPE));
        brush.ok_or_else(|| Error::Invalid(format!("an edit cannot put {tile:?} in a cell")))
    }

    /// What stands for it in a level's `rows`.
    pub(super) fn glyph(self) -> char {
        ['.', '#', '-', 'H', '^', 'X', '/', '\\'][self as usize]
    }

    fn content(self) -> (Tile, ShapeId) {
        match self {
            Self::Empty => (Tile::Empty, NO_SHAPE),
            Self::Solid => (Tile::Solid, NO_SHAPE),
            Self::OneWay => (Tile::OneWay, NO_SHAPE),
            Self::Ladder => (Tile::Ladder, NO_SHAPE),
            Self::Hazard => (Tile::Hazard, NO_SHAPE),
            Self::Goal => (Tile::Goal, NO_SHAPE),
            Self::Rising => (Tile::Empty, SLOPES[0]),
            Self::Falling => (Tile::Empty, SLOPES[1]),
        }
    }
}

impl Edit {
    fn apply(self, grid: &mut TileGrid, cell: [i32; 2]) {
        let Some(index) = grid.index(cell.map(i64::from)) else { return };
        let (tile, plain) = self.brush.content();
        let own = grid.originals.get(&cell).copied().unwrap_or_else(|| grid.filling(index));
        let has_own_shape = own.shape == plain || grid.shapes.as_ref().is_some_and(|it| it.is_slope(own.shape, plain));
        let is_own = self.material.is_none() && own.tile == tile && has_own_shape;
        if is_own && self.layer == Layer::NONE {
            return grid.put(cell, own);
        }
        let material = if is_own { grid.material_of(own) } else { self.material.unwrap_or(0) };
        let shape = if plain == NO_SHAPE { plain } else { grid.shapes_mut().slope(plain, material) };
        let filling = Filling { shape, ..Filling::plain(tile, material) };
        let filling = if self.layer == Layer::NONE { filling } else { grid.in_layer(filling, self.layer) };
        grid.put(cell, filling);
    }
}

/// Makes a rectangle of cells one tile, in place of any shapes in them. The change is state, so a restore undoes it.
///
/// A cell that gets the tile that the level has there gets the level's material and collision layers too. Any other
/// gets the default material, and is in no layer.
///
/// # Errors
/// [`Error::Invalid`] if it reaches outside the level, or has more than 1,048,576 cells.
///
/// # Panics
/// If the game does not have the kit `physics.tiles`.
pub fn fill_tiles(world: &mut World, corner: [i32; 2], size: [u32; 2], tile: Tile) -> Result<(), Error> {
    fill(world, corner, size, Edit { brush: Brush::of(tile)?, material: None, layer: Layer::NONE })
}

/// As [`fill_tiles`], with the index of one of the game's materials for all the cells. They are in no collision layer.
///
/// # Errors
/// Those of [`fill_tiles`], and [`Error::Invalid`] if no material has the index.
///
/// # Panics
/// If the game does not have the kit `physics.tiles`.
pub fn fill_tiles_with(
    world: &mut World,
    corner: [i32; 2],
    size: [u32; 2],
    tile: Tile,
    material: u8,
) -> Result<(), Error> {
    fill_tiles_in(world, corner, size, tile, Some(material), Layer::NONE)
}

/// As [`fill_tiles`] or [`fill_tiles_with`], and puts the cells in a collision layer. [Intern](World::intern) its name, so
/// that services can tell it.
///
/// # Errors
/// Those of [`fill_tiles_with`].
///
/// # Panics
/// If the game does not have the kit `physics.tiles`.
pub fn fill_tiles_in(
    world: &mut World,
    corner: [i32; 2],
    size: [u32; 2],
    tile: Tile,
    material: Option<u8>,
    layer: Layer,
) -> Result<(), Error> {
    if let Some(material) = material.filter(|index| usize::from(*index) >= world.resource::<Materials>().all().len()) {
        return Err(Error::Invalid(format!("`materials` has no entry {material}")));
    }
    fill(world, corner, size, Edit { brush: Brush::of(tile)?, material, layer })
}

pub(super) fn fill(world: &mut World, corner: [i32; 2], size: [u32; 2], edit: Edit) -> Result<(), Error> {
    let grid = world.resource::<TileGrid>();
    let [columns, rows] = [X, Y].map(|axis| i64::from(corner[axis])..i64::from(corner[axis]) + i64::from(size[axis]));
    if u64::from(size[X]) * u64::from(size[Y]) > MAX_CELLS {
        return Err(Error::Invalid(format!("an edit has at most {MAX_CELLS} cells, not {} x {}", size[X], size[Y])));
    }
    if grid.is_open() {
        return Err(Error::Invalid("edits stay inside the level, and this game has no `level`".into()));
    }
    if size.contains(&0) {
        return Ok(());
    }
    if let Some(cell) =
        [[columns.start, rows.start], [columns.end - 1, rows.end - 1]].iter().find(|cell| grid.index(**cell).is_none())
    {
        let size = grid.size();
        let origin = grid.origin();
        return Err(Error::Invalid(format!(
            "the cell {cell:?} is outside the level, which is {size:?} from {origin:?}"
        )));
    }
    world.with_resource(|world, grid: &mut TileGrid| {
        let Edits(edits) = world.state_mut();
        for cell in rows.flat_map(|y| columns.clone().map(move |x| [x as i32, y as i32])) {
            edit.apply(grid, cell);
            if grid.originals.contains_key(&cell) {
                edits.insert(cell, edit)
            } else {
                edits.remove(&cell)
            };
        }
    });
    Ok(())
}

pub(super) fn setup(setup: &mut Setup) {
    setup.state("tiles.edits", Edits::default());
    setup.on_load(|world, renumbering| {
        for material in world.state_mut::<Edits>().0.values_mut().filter_map(|edit| edit.material.as_mut()) {
            *material = Materials::renumbered(renumbering, *material)?;
        }
        Ok(())
    });
    setup.on_restore(|world| {
        world.with_resource(|world, grid: &mut TileGrid| {
            let Edits(edits) = world.state();
            let undone: Vec<_> = grid
                .originals
                .iter()
                .filter(|(cell, _)| !edits.contains_key(*cell))
                .map(|(cell, content)| (*cell, *content))
                .collect();
            undone.into_iter().for_each(|(cell, content)| grid.put(cell, content));
            edits.iter().for_each(|(cell, edit)| edit.apply(grid, *cell));
        });
    });
}
