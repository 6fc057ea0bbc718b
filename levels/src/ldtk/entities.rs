//! Entities, as markers.

use serde_json::Value;

use super::project::Project;
use super::raw;
use crate::budget::Budget;
use crate::property::mirror;
use crate::source::excerpt;
use crate::{MAX_COORDINATE, Marker, Property};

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
        let mut marker = Marker { layer: layer.identifier.clone(), ..Marker::new(&entity.identifier, min, size) };
        if let Some(Value::Array(fields)) =
            entity.field_instances.as_ref().map(|json| budget.parse(json)).transpose()?
        {
            // A point is a cell of the entity's own layer.
            let centre = |cell: [f64; 2]| {
                [0, 1].map(|axis| ((cell[axis] + 0.5) * f64::from(layer.grid) + offset[axis]) / f64::from(tile))
            };
            let cells = fields.iter().flat_map(points).map(|cell| cell.map(centre));
            marker.points = cells.collect::<Option<_>>().ok_or_else(|| {
                format!("the entity {} has a point whose \"cx\" or \"cy\" is null", excerpt(&entity.identifier))
            })?;
            marker.properties = fields.into_iter().filter_map(field).collect();
            budget.charge_properties(&marker.properties)?;
        }
        Ok(marker)
    };
    layer.entity_instances.iter().flatten().map(marker).collect()
}

fn field(mut field: Value) -> Option<(String, Property)> {
    let name = field.get("__identifier")?.as_str()?.to_owned();
    Some((name, field.get_mut("__value").map_or(Property::Null, |value| mirror(value.take()))))
}

/// The cells that a field holds, if it is a point or an array of them. `None` for one with a `null` coordinate.
fn points(field: &Value) -> impl Iterator<Item = Option<[f64; 2]>> {
    let value = &field["__value"];
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let line = |number: &Value| number.as_f64().filter(|line| line.abs() <= MAX_COORDINATE.into());
    values.iter().filter_map(move |point| match [point.get("cx")?, point.get("cy")?] {
        [Value::Null, _] | [_, Value::Null] => Some(None),
        [x, y] => Some(Some([line(x)?, line(y)?])),
    })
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
