//! From one level's layers to tiles and markers.

use std::path::{Path, PathBuf};

use super::project::Project;
use super::raw::{self, Kind};
use super::{entities, grid};
use crate::budget::Budget;
use crate::layer::{Area, LayerPath, OtherKind, OtherLayer};
use crate::level::LdtkLevel;
use crate::map::checked_area;
use crate::source::excerpt;
use crate::{Error, TileLevel};

pub(super) fn read(
    file: PathBuf,
    world: Option<&str>,
    raw: raw::Level,
    project: &Project<'_>,
    budget: &mut Budget,
) -> Result<TileLevel, Error> {
    let in_level = |cause: String| fault(&file, &raw.identifier, None, cause);
    let in_layer = |name: &str, cause: String| fault(&file, &raw.identifier, Some(name), cause);
    let layers = raw.layer_instances.ok_or_else(|| in_level("it has no \"layerInstances\"".into()))?;
    if let Some(layer) = layers.iter().find(|layer| layer.grid == 0) {
        return Err(in_layer(&layer.identifier, "its grid size is 0".into()));
    }
    let tile = tile_pixels(&layers, project)
        .ok_or_else(|| in_level("no IntGrid layer or \"defaultGridSize\" gives the size of a tile".into()))?;
    let extent = Area { origin: [0, 0], size: [raw.px_wid, raw.px_hei].map(|pixels| pixels.div_ceil(tile).into()) };
    let area =
        checked_area(extent.origin, extent.size).map_err(|error| in_level(format!("{error} (a tile is {tile} px)")))?;
    budget
        .charge_bytes(size_of::<TileLevel>() + file.as_os_str().len() + world.map_or(0, str::len))
        .map_err(in_level)?;

    let mut grids = Vec::new();
    let mut other_layers = Vec::new();
    let mut markers = Vec::new();
    for layer in layers {
        let path = LayerPath::default().child(&layer.identifier);
        let in_layer = |cause| in_layer(path.as_str(), cause);
        budget.charge_bytes(size_of::<OtherLayer>() + path.as_str().len()).map_err(in_layer)?;
        match layer.kind {
            Kind::IntGrid => grids.push(grid::read(layer, tile, area, project, budget).map_err(in_layer)?),
            Kind::Entities => {
                markers.extend(entities::markers(&layer, tile, project, budget).map_err(in_layer)?);
                other_layers.push(OtherLayer { path, kind: OtherKind::Entities });
            }
            Kind::Tiles | Kind::AutoLayer => other_layers.push(OtherLayer { path, kind: OtherKind::Artwork }),
        }
    }
    Ok(TileLevel {
        file,
        name: raw.identifier,
        ldtk: Some(LdtkLevel { world: world.map(Into::into), iid: raw.iid, tile_pixels: tile }),
        extent: Some(extent),
        layers: grids,
        object_layers: Vec::new(),
        other_layers,
        markers,
        warnings: Vec::new(),
        unread: None,
    })
}

pub(super) fn fault(file: &Path, level: &str, layer: Option<&str>, cause: String) -> Error {
    let layer = layer.map(|name| format!(", layer {}", excerpt(name))).unwrap_or_default();
    Error::File { path: file.into(), place: format!(": level {}{layer}", excerpt(level)), cause }
}

/// The largest tile that every IntGrid cell is a whole number of. Layers count whether or not they collide, so that a
/// position means the same whatever is chosen.
fn tile_pixels(layers: &[raw::Layer], project: &Project<'_>) -> Option<u32> {
    let grids = layers.iter().filter(|layer| layer.kind == Kind::IntGrid).map(|layer| layer.grid);
    grids.reduce(common_divisor).or(project.default_grid).filter(|&pixels| pixels > 0)
}

fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
