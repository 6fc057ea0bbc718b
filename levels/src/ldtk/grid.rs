//! IntGrid layers.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::project::Project;
use super::raw;
use crate::budget::Budget;
use crate::layer::{Affine, Area, Item, Label, LayerPath, Patch};
use crate::map::checked_area;
use crate::{TileLayer, TileValue};

/// `tile` is a tile's side in pixels, and `level_area` the number of tiles in the level.
pub(super) fn read(
    mut layer: raw::Layer,
    tile: u32,
    level_area: usize,
    project: &Project<'_>,
    budget: &mut Budget,
) -> Result<TileLayer, String> {
    let uid = layer.layer_def_uid;
    let def = project.layers.get(&uid).ok_or_else(|| format!("the project defines no layer with the uid {uid}"))?;
    let scale = u64::from(layer.grid / tile);
    let offset = [layer.offset_x, layer.offset_y];
    let origin = offset.map(|pixels| (f64::from(pixels) / f64::from(tile)).round() as i64);
    let count = checked_area(origin, [layer.columns, layer.rows].map(u64::from)).map_err(|error| error.to_string())?;
    // A coarse cell is little to store and much to paint.
    let painted = (count as u64).saturating_mul(scale * scale).min(level_area as u64);
    budget.charge_cells(painted.max(count as u64))?;

    let cells = cells(&mut layer, count)?;
    let values = values(def, &layer.identifier, &cells, budget)?;
    let mut items: Vec<_> = values.iter().map(|value| item(value, scale as f64, tile)).collect();
    let indices = cells.iter().map(|number| values.binary_search_by_key(number, |value| value.number).ok());
    let area = Area { origin, size: [layer.columns, layer.rows].map(u64::from) };
    let patch = Patch::new(area, scale as i64, items.len(), indices);
    patch.filled_cells().for_each(|(cell, index)| items[index].uses.add(cell));
    Ok(TileLayer {
        path: LayerPath::default().child(&layer.identifier),
        items,
        patches: vec![patch],
        values,
        caveats: caveats(&layer, def, tile, origin),
        ..TileLayer::default()
    })
}

/// `side` is that of a cell in tiles, and `tile` that of a tile in pixels.
fn item(value: &TileValue, side: f64, tile: u32) -> Item {
    Item {
        id: Some(value.number),
        label: Arc::new(Label::new(&value.name, Default::default())),
        frame: Affine::scaling([side; 2]),
        size: [side; 2],
        tile_pixels: tile.into(),
        ..Item::default()
    }
}

fn cells(layer: &mut raw::Layer, count: usize) -> Result<Vec<u32>, String> {
    let size = format!("{} x {}", layer.columns, layer.rows);
    match (layer.int_grid_csv.take(), &layer.int_grid) {
        (Some(cells), _) if cells.len() == count => Ok(cells),
        (Some(cells), _) => {
            Err(format!("\"intGridCsv\" has {} cells, and a layer of {size} needs {count}", cells.len()))
        }
        (None, Some(sparse)) => {
            let mut cells = vec![0; count];
            for &raw::SparseCell { coord_id, v } in sparse {
                let cell = cells.get_mut(coord_id as usize);
                *cell.ok_or_else(|| format!("the cell with coordId {coord_id} is outside a layer of {size}"))? =
                    u32::try_from(i64::from(v) + 1).map_err(|_| {
                        format!("the cell with coordId {coord_id} has the value {v}, which is below -1")
                    })?;
            }
            Ok(cells)
        }
        (None, None) => Err("it has no \"intGridCsv\"".into()),
    }
}

/// The values that the layer defines, and any others that its cells hold.
fn values(def: &raw::LayerDef, layer: &str, cells: &[u32], budget: &mut Budget) -> Result<Vec<TileValue>, String> {
    let groups = def.int_grid_values_groups.as_deref().unwrap_or_default();
    budget.charge_bytes(size_of_val(groups))?;
    let groups: BTreeMap<_, _> = groups.iter().map(|group| (group.uid, group.identifier.as_deref())).collect();
    // The full name of each value repeats the layer's.
    let each = size_of::<(TileValue, Item, Label)>() + layer.len();
    let mut values = BTreeMap::new();
    for (position, value) in (1..).zip(def.int_grid_values.iter().flatten()) {
        let number = value.value.unwrap_or(position);
        let name = value.identifier.as_deref().unwrap_or_default();
        let group = value.group_uid.and_then(|uid| *groups.get(&uid)?).unwrap_or_default();
        budget.charge_bytes(each + name.len() + group.len())?;
        if number == 0 {
            return Err("it defines the value 0, which stands for an empty cell".into());
        }
        if values.insert(number, TileValue { number, name: name.into(), group: group.into(), cells: 0 }).is_some() {
            return Err(format!("it defines the value {number} twice"));
        }
    }
    for &number in cells.iter().filter(|&&number| number != 0) {
        match values.entry(number) {
            Entry::Occupied(value) => value.into_mut().cells += 1,
            Entry::Vacant(place) => {
                budget.charge_bytes(each)?;
                place.insert(TileValue { number, cells: 1, ..TileValue::default() });
            }
        }
    }
    Ok(values.into_values().collect())
}

fn caveats(layer: &raw::Layer, def: &raw::LayerDef, tile: u32, origin: [i64; 2]) -> Vec<String> {
    let grid = layer.grid;
    let scale = layer.grid / tile;
    let x = layer.offset_x;
    let y = layer.offset_y;
    let coarse = (scale > 1).then(|| {
        format!(
            "each cell of {grid} px is {scale} x {scale} tiles, as the IntGrid layers differ and a tile is {tile} px"
        )
    });
    let [moved_x, moved_y] = origin.map(|tiles| tiles * i64::from(tile));
    let rounded = ([moved_x, moved_y] != [x, y].map(i64::from)).then(|| {
        format!("its offset of ({x}, {y}) px is not whole tiles of {tile} px, and is rounded to ({moved_x}, {moved_y})")
    });
    let parallax = [def.parallax_factor_x, def.parallax_factor_y] != [0.0; 2];
    [coarse, rounded, parallax.then(|| "its parallax is ignored".into())].into_iter().flatten().collect()
}
