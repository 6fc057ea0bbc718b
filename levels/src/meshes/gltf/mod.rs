//! glTF 2, as JSON or as GLB.
//!
//! The `scene` gives the placements of `nodes`. Those that collide go into a `plan`, which opens each `primitive` once
//! and counts it. Only then are its triangles read, through an `accessor`, out of the `views` of the `buffers`.

mod accessor;
mod buffers;
mod component;
mod draco;
mod fault;
mod glb;
mod header;
mod instances;
mod markers;
mod meshopt;
mod nodes;
mod plan;
mod primitive;
mod raw;
mod scene;
mod transform;
mod views;

use std::path::Path;

use super::Files;
use super::limits::room_for;
use super::parts::{self, Surfaces};
use crate::source::json::{Format, parse};
use crate::source::text;
use crate::{Error, MeshLevel, MeshOptions};
use accessor::Accessors;
use buffers::Buffers;
use fault::Fault;
pub(super) use glb::MAGIC;
use plan::Plan;
use raw::Document;

const GLTF: Format = Format { name: "glTF", marks: &["asset", "meshes"] };

pub(super) fn from_binary(
    path: &Path,
    file: &[u8],
    options: &MeshOptions,
    files: Files<'_>,
) -> Result<MeshLevel, Error> {
    let (json, stored) = glb::split(file).map_err(|cause| Error::in_file(path, cause))?;
    from_json(path, text::decode(json).trimmed(), stored, options, files)
}

pub(super) fn from_json(
    path: &Path,
    json: &str,
    stored: Option<&[u8]>,
    options: &MeshOptions,
    files: Files<'_>,
) -> Result<MeshLevel, Error> {
    // The header comes first, because another version would only fail on some detail of its syntax.
    let unknown = header::check(&parse(path, json, &GLTF)?).map_err(|cause| Error::in_file(path, cause))?;
    let document: Document = parse(path, json, &GLTF)?;
    let in_file = |Fault { place, cause }| Error::File { path: path.into(), place, cause };

    let placements = scene::placements(&document).map_err(in_file)?;
    let mut nodes = nodes::describe(&document, &placements);
    let verdicts = parts::judge(path, &nodes, options)?;
    let materials: Vec<raw::Material> = raw::parsed(&document.materials).unwrap_or_default();
    let mut surfaces = Surfaces::new(path, options, &nodes, materials.iter().filter_map(|it| it.name.as_deref()))?;

    let mut accessors = Accessors::new(&document, Buffers::new(path, files, &document.buffers, stored));
    let mut plan = Plan::new(&document);
    for (index, placement) in placements.iter().enumerate().filter(|(index, _)| verdicts[*index].omission.is_none()) {
        let added = plan.add(index, placement, &mut accessors).map_err(Fault::at(|| placement.place(&document)));
        nodes[index].triangles = added.map_err(in_file)?;
    }
    let parts = parts::list(nodes, &verdicts);
    if parts.is_empty() {
        let hint = unknown.map(|warning| format!("; {warning}")).unwrap_or_default();
        return Err(Error::in_file(path, format!("its scene holds no triangles{hint}")));
    }
    let mut triangles = room_for(path, plan.triangles)?;
    plan.place(options, &materials, &mut surfaces, &mut triangles).map_err(in_file)?;

    let kept = placements.iter().zip(&verdicts).filter(|(_, verdict)| !verdict.is_removed());
    let (markers, marker_caveat) = markers::read(&document, kept.map(|(placement, _)| placement), options);

    let unknown = unknown.map(|cause| Fault { place: String::new(), cause });
    let caveats = unknown.into_iter().chain(plan.caveats()).chain(marker_caveat);
    let warnings = caveats.map(|caveat| in_file(caveat).to_string()).collect();
    let [materials, layers] = surfaces.into_numbers();
    Ok(MeshLevel { mesh: triangles.into(), materials, layers, parts, markers, warnings })
}
