//! Empty nodes as markers.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::fault::Fault;
use super::raw::{Document, Node, Whole, parsed};
use super::scene::Placement;
use crate::meshes::limits::checked_corner;
use crate::meshes::parts::without_copy_number;
use crate::property::members;
use crate::{MAX_METRES, MeshMarker, MeshOptions, Properties, Property};

/// The most bytes in the `extras` of all markers. Parsed, they can take some fifty times that.
const MAX_EXTRAS_BYTES: usize = 1 << 23;

#[derive(Deserialize)]
struct Skin {
    joints: Vec<Whole>,
}

/// Also returns a warning about the first that is not kept whole. A level is of use without it, so that is no error.
pub(super) fn read<'a>(
    document: &Document,
    placements: impl Iterator<Item = &'a Placement<'a>>,
    options: &MeshOptions,
) -> (Vec<MeshMarker>, Option<Fault>) {
    let skins: Vec<Skin> = parsed(&document.skins).unwrap_or_default();
    let joints: BTreeSet<usize> = skins.iter().flat_map(|skin| &skin.joints).map(|joint| joint.index()).collect();
    let mut markers = Vec::new();
    let mut caveat = None;
    let mut extras_bytes = 0;
    for placement in placements {
        let Some((_, node)) = placement.node.filter(|(index, node)| is_empty(node) && !joints.contains(index)) else {
            continue;
        };
        let mut warn = |cause| _ = caveat.get_or_insert_with(|| Fault { place: placement.place(document), cause });
        let properties = extras(node, &mut extras_bytes).map_err(&mut warn).unwrap_or_default();
        let name = node.name.as_deref().unwrap_or_default();
        if name.is_empty() && properties.is_empty() {
            continue;
        }
        let Ok(position) = checked_corner(options.convert(placement.transform.point([0.0; 3]))) else {
            warn(format!("it is beyond the limit of ±{MAX_METRES} metres, so it is no marker"));
            continue;
        };
        let class = match properties.get("class") {
            Some(Property::Text(class)) => class,
            _ => without_copy_number(name),
        };
        markers.push(MeshMarker { name: name.into(), class: class.into(), position, properties });
    }
    (markers, caveat)
}

fn is_empty(node: &Node) -> bool {
    let is_light = node.extensions.as_ref().is_some_and(|extensions| extensions.light.is_some());
    node.mesh.is_none() && node.camera.is_none() && !is_light
}

/// glTF allows `extras` of any type, but only an object has names for its values.
fn extras(node: &Node, total_bytes: &mut usize) -> Result<Properties, String> {
    let Some(text) = node.extras.as_ref().map(|extras| extras.get()).filter(|text| text.starts_with('{')) else {
        return Ok(Properties::new());
    };
    *total_bytes += text.len();
    if *total_bytes > MAX_EXTRAS_BYTES {
        return Err(format!("from here on extras are left out: they are past the limit of {MAX_EXTRAS_BYTES} bytes"));
    }
    serde_json::from_str(text).map(members).map_err(|cause| format!("its extras are left out: {cause} of them"))
}
