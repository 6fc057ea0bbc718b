//! Whether a file's version and extensions let its geometry be read.

use super::raw::{Asset, Header};
use crate::source::{excerpt, version_number};

const HONOURED: [&str; 5] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
];
/// How the names of extensions that leave geometry alone begin, after the vendor's prefix.
const HARMLESS: [&str; 10] =
    ["material", "texture", "light", "technique", "image", "audio", "animation", "node_", "xmp", "packing"];

/// Returns a warning, if there is one.
pub(super) fn check(header: &Header) -> Result<Option<String>, String> {
    let Asset { version, min_version } = header.asset.as_ref().ok_or("this JSON is not glTF: it has no \"asset\"")?;
    if version.split('.').next() != Some("2") {
        let number = version_number(version).ok_or("this JSON is not glTF: its \"asset\" has no version number")?;
        return Err(format!("this is glTF version {number}, and only version 2 is read"));
    }
    if let Some(least) = min_version.as_deref().filter(|least| least.split('.').take(2).ne(["2", "0"])) {
        return Err(format!("its minVersion asks for a reader of glTF {}, and this one reads 2.0", excerpt(least)));
    }
    let required = header.extensions_required.iter().map(|name| &**name);
    let mut unknown = required.filter(|name| !HONOURED.contains(name) && !is_harmless(name));
    let named: Vec<_> = unknown.by_ref().take(8).map(excerpt).collect();
    let more = if unknown.next().is_some() { " and more" } else { "" };
    let warning =
        format!("unknown required extensions are ignored, so the shape may be wrong: {}{more}", named.join(", "));
    Ok((!named.is_empty()).then_some(warning))
}

fn is_harmless(name: &str) -> bool {
    name.split_once('_').is_some_and(|(_, topic)| HARMLESS.iter().any(|start| topic.starts_with(start)))
}
