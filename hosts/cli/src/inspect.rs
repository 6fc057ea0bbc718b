//! `lockstride inspect`.

mod layers;
mod mesh;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use lockstride::Loader;
use lockstride::levels::{Marker, TileLevel, TileValue};
use lockstride_host_support::files::contents::{is_mesh, map_json};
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
            return out.json(&map_json(&levels));
        }
        levels.iter().try_for_each(|level| describe(level, out))
    }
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
