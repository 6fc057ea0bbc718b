//! Entities, as markers.

use super::{Project, raw};
use crate::budget::Budget;
use crate::source::excerpt;
use crate::{MAX_COORDINATE, Marker};

/// `tile` is a tile's side in pixels.
pub(super) fn markers(
    layer: &raw::Layer,
    tile: u32,
    project: &Project<'_>,
    budget: &mut Budget,
) -> Result<Vec<Marker>, String> {
    let offset = [layer.offset_x, layer.offset_y].map(f64::from);
    let marker = |entity: &raw::Entity| {
        budget.charge_bytes(size_of::<Marker>() + entity.identifier.len() + layer.identifier.len())?;
        let [min, size] = bounds(entity, offset, tile.into(), project).map_err(|cause| {
            format!("the entity {} at ({:?}, {:?}) px {cause}", excerpt(&entity.identifier), entity.px[0], entity.px[1])
        })?;
        Ok(Marker { layer: layer.identifier.clone(), ..Marker::new(&entity.identifier, min, size) })
    };
    layer.entity_instances.iter().flatten().map(marker).collect()
}

/// The top left corner and the size, in tiles.
fn bounds(entity: &raw::Entity, offset: [f64; 2], tile: f64, project: &Project<'_>) -> Result<[[f64; 2]; 2], String> {
    let def = entity.def_uid.and_then(|uid| project.entities.get(&uid));
    let size = || Some([entity.width.or_else(|| def?.width)?, entity.height.or_else(|| def?.height)?]);
    let pivot = entity.pivot.or_else(|| Some([def?.pivot_x?, def?.pivot_y?]));
    let (size, pivot) = size().zip(pivot).ok_or("lacks a size or a pivot, and no definition gives it one")?;
    if size.iter().any(|&side| side < 0.0) {
        return Err("has a negative size".into());
    }
    let min = [0, 1].map(|axis| (entity.px[axis] + offset[axis] - pivot[axis] * size[axis]) / tile);
    let size = size.map(|side| side / tile);
    let mut edges = (0..2).flat_map(|axis| [min[axis], min[axis] + size[axis]]);
    if !edges.all(|edge| edge.abs() <= MAX_COORDINATE.into()) {
        return Err(format!("reaches beyond the limit of ±{MAX_COORDINATE} tiles"));
    }
    Ok([min, size])
}
