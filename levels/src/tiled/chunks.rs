//! Where in a tile layer its data goes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::gids;
use super::raw::{self, Gid};
use crate::layer::Area;
use crate::map::checked_area;

/// One chunk of an infinite layer, or the whole of a finite one. Its area is within the limits.
pub(super) struct Chunk<'a> {
    pub(super) area: Area,
    layer: &'a raw::Layer,
    data: Option<&'a raw::Data>,
    /// Where the file puts it, for messages. `None` for a whole layer.
    written_at: Option<[i64; 2]>,
}

impl<'a> Chunk<'a> {
    pub(super) fn gids(&self) -> Result<Cow<'a, [Gid]>, String> {
        gids::decode(self.layer, self.data, self.area.size).map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: impl ToString) -> String {
        match self.written_at {
            Some([x, y]) => format!("chunk ({x}, {y}): {}", cause.to_string()),
            None => cause.to_string(),
        }
    }
}

/// The chunks of a layer that is moved by `shift` tiles.
pub(super) fn of<'a>(layer: &'a raw::Layer, map: &raw::Map, shift: [i64; 2]) -> Result<Vec<Chunk<'a>>, String> {
    let mut chunks = match layer.chunks.as_deref().unwrap_or_default() {
        [] if raw::is_set(map.infinite) && holds_nothing(layer.data.as_ref()) => Vec::new(),
        [] => vec![whole_layer(layer, map, shift)?],
        written => written.iter().map(|chunk| part(layer, chunk, shift)).collect::<Result<_, _>>()?,
    };
    chunks.retain(|chunk| !(chunk.area.size.contains(&0) && holds_nothing(chunk.data)));
    for chunk in &chunks {
        checked_area(chunk.area.origin, chunk.area.size).map_err(|error| chunk.fault(error))?;
    }
    match first_overlap(&chunks) {
        Some(chunk) => Err(chunk.fault("it overlaps another chunk")),
        None => Ok(chunks),
    }
}

fn holds_nothing(data: Option<&raw::Data>) -> bool {
    data.is_none_or(|data| match data {
        raw::Data::Gids(gids) => gids.is_empty(),
        raw::Data::Text(text) => text.is_empty(),
    })
}

fn whole_layer<'a>(layer: &'a raw::Layer, map: &raw::Map, shift: [i64; 2]) -> Result<Chunk<'a>, String> {
    let size = raw::size(layer.width.or(map.width), layer.height.or(map.height))?;
    let start = |what, number: Option<raw::Number>| number.map_or(Ok(0), |number| raw::whole(what, Some(number)));
    let origin = [start("startx", layer.startx)? + shift[0], start("starty", layer.starty)? + shift[1]];
    Ok(Chunk { area: Area { origin, size }, layer, data: layer.data.as_ref(), written_at: None })
}

fn part<'a>(layer: &'a raw::Layer, chunk: &'a raw::Chunk, shift: [i64; 2]) -> Result<Chunk<'a>, String> {
    let x = raw::whole("a chunk's x", chunk.x)?;
    let y = raw::whole("a chunk's y", chunk.y)?;
    let size = raw::size(chunk.width, chunk.height).map_err(|cause| format!("chunk ({x}, {y}): {cause}"))?;
    let area = Area { origin: [x + shift[0], y + shift[1]], size };
    Ok(Chunk { area, layer, data: chunk.data.as_ref(), written_at: Some([x, y]) })
}

/// Sweeps down the layer, keeping the columns that the chunks on the current row cover.
fn first_overlap<'a, 'b>(chunks: &'b [Chunk<'a>]) -> Option<&'b Chunk<'a>> {
    let mut edges: Vec<_> = (chunks.iter().enumerate())
        .flat_map(|(index, chunk)| [(chunk.area.span(1).start, true, index), (chunk.area.span(1).end, false, index)])
        .collect();
    // On one row, the chunks that end sort before those that start.
    edges.sort_unstable();
    let mut covered = BTreeMap::new();
    for (_, starts, index) in edges {
        let columns = chunks[index].area.span(0);
        if !starts {
            covered.remove(&columns.start);
        } else if covered.range(..columns.end).next_back().is_some_and(|(_, &end)| end > columns.start) {
            return Some(&chunks[index]);
        } else {
            covered.insert(columns.start, columns.end);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use serde_json::Value;

    use super::super::{files, raw};
    use crate::source::text;

    fn checksums(layers: &[raw::Layer], map: &raw::Map) -> Vec<u64> {
        let of_layer = |layer: &raw::Layer| match layer.kind.as_deref() {
            Some("tilelayer") => vec![checksum(layer, map).into()],
            _ => checksums(layer.layers.as_deref().unwrap_or_default(), map),
        };
        layers.iter().flat_map(of_layer).collect()
    }

    fn checksum(layer: &raw::Layer, map: &raw::Map) -> u32 {
        let mut sum = 0_u32;
        for chunk in super::of(layer, map, [0, 0]).unwrap() {
            for ([x, y], gid) in chunk.area.cells().zip(chunk.gids().unwrap().iter()).filter(|(_, gid)| gid.id() != 0) {
                sum = sum.wrapping_add((((x * 73_856_093) ^ (y * 19_349_663)) as u32).wrapping_mul(gid.0));
            }
        }
        sum
    }

    // Here and not in tests/, because the public API does not tell which tile a cell holds.
    #[test]
    #[ignore = "reads ../shared/levels"]
    fn every_gid_of_the_public_maps_is_in_its_place() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/levels");
        let expected: Value = serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
        for (name, facts) in expected["files"].as_object().unwrap().iter().filter(|(_, f)| f["format"] == "tiled") {
            let bytes = std::fs::read(folder.join(name)).unwrap();
            let map: raw::Map = files::parse(name.as_ref(), text::decode(&bytes).trimmed()).unwrap();
            let layers = facts["layers"].as_array().unwrap();
            let want: Vec<u64> = layers.iter().filter_map(|layer| layer["checksum"].as_u64()).collect();
            assert_eq!(checksums(map.layers.as_ref().unwrap(), &map), want, "{name}");
        }
    }
}
