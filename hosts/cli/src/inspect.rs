//! `lockstride inspect`.

mod layers;
mod mesh;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::Args;
use lockstride::levels::{Marker, TileLayer, TileLevel, TileValue};
use lockstride::{Loader, Value};
use lockstride_host_support::files::{read_mesh_level, read_tile_levels};

use crate::words::count;
use crate::{Failure, Stdout, console};

/// A person is shown this many of a level's markers.
const LISTED_MARKERS: usize = 20;

/// Show what a level file holds: a map's layers and markers, or a mesh's bounds, parts and markers
#[derive(Args)]
pub(crate) struct Inspect {
    /// A Tiled map, in XML or JSON, an LDtk project, or a mesh: .obj, .gltf or .glb
    level: PathBuf,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn execute(self, loader: &Loader, out: &mut Stdout) -> Result<(), Failure> {
        if is_mesh(&self.level) { self.mesh(loader, out) } else { self.tiles(loader, out) }
    }

    fn mesh(&self, loader: &Loader, out: &mut Stdout) -> Result<(), Failure> {
        let level = read_mesh_level(loader, &self.level);
        mesh::print(&self.level, &level.map_err(Failure::new)?, self.json, out)
    }

    fn tiles(&self, loader: &Loader, out: &mut Stdout) -> Result<(), Failure> {
        let levels = read_tile_levels(loader, &self.level).map_err(Failure::new)?;
        // A warning about a project's file is on each of its levels.
        let mut seen = BTreeSet::new();
        levels.iter().flat_map(TileLevel::warnings).filter(|&warning| seen.insert(warning)).for_each(console::warn);
        if self.json {
            return out.json(&Value::object([("levels", levels.iter().map(level_json).collect())]));
        }
        levels.iter().try_for_each(|level| describe(level, out))
    }
}

fn is_mesh(path: &Path) -> bool {
    path.extension().is_some_and(|given| ["obj", "gltf", "glb"].iter().any(|known| given.eq_ignore_ascii_case(known)))
}

fn level_json(level: &TileLevel) -> Value {
    let members = [
        ("name", Some(level.name().into())),
        ("world", level.world().map(Value::from)),
        ("iid", level.iid().map(Value::from)),
        ("tilePixels", level.tile_pixels().map(|pixels| u64::from(pixels).into())),
        ("layers", Some(level.layers().iter().map(layer_json).collect())),
        ("objectLayers", layers::object_layers_json(level)),
        ("markers", Some(level.markers().iter().map(marker_json).collect())),
    ];
    Value::object(members.into_iter().filter_map(|(key, value)| Some((key, value?))))
}

fn layer_json(layer: &TileLayer) -> Value {
    let values = (!layer.values().is_empty()).then(|| ("values", layer.values().iter().map(value_json).collect()));
    Value::object(
        [("name", layer.name().into()), ("cells", layer.cells().into())]
            .into_iter()
            .chain(values)
            .chain(layers::json(layer)),
    )
}

fn value_json(value: &TileValue) -> Value {
    Value::object([
        ("number", u64::from(value.number).into()),
        ("name", value.name.as_str().into()),
        ("group", value.group.as_str().into()),
        ("cells", value.cells.into()),
    ])
}

fn marker_json(marker: &Marker) -> Value {
    Value::object([
        ("name", marker.name.as_str().into()),
        ("class", marker.class.as_str().into()),
        ("layer", marker.layer.as_str().into()),
        ("min", marker.min.into_iter().collect()),
        ("size", marker.size.into_iter().collect()),
    ])
}

fn describe(level: &TileLevel, out: &mut Stdout) -> Result<(), Failure> {
    let layers = count(level.layers().len() as u64, "tile layer", "tile layers");
    let markers = count(level.markers().len() as u64, "marker", "markers");
    let world = level.world().map(|world| format!("{world}/")).unwrap_or_default();
    let unit = level.tile_pixels().map(|pixels| format!(", tiles of {pixels} px")).unwrap_or_default();
    out.line(format_args!("{world}{}: {layers}, {markers}{unit}", level.name()))?;
    for layer in level.layers() {
        out.line(format_args!("  layer {:?}: {}", layer.name(), count(layer.cells(), "cell", "cells")))?;
        layers::describe(layer, out)?;
        for TileValue { number, name, group, cells, .. } in layer.values() {
            let name = if name.is_empty() { String::new() } else { format!(" {name:?}") };
            let group = if group.is_empty() { String::new() } else { format!(" in group {group:?}") };
            out.line(format_args!("    value {number}{name}{group}: {}", count(*cells, "cell", "cells")))?;
        }
    }
    layers::describe_object_layers(level, out)?;
    for Marker { name, class, layer, min: [x, y], .. } in level.markers().iter().take(LISTED_MARKERS) {
        let class = if class.is_empty() { String::new() } else { format!(" of class {class:?}") };
        out.line(format_args!("  marker {name:?}{class} in {layer:?} at ({x:.2}, {y:.2})"))?;
    }
    match level.markers().len().saturating_sub(LISTED_MARKERS) {
        0 => Ok(()),
        more => out.line(format_args!("  and {more} more; --json lists them all")),
    }
}
