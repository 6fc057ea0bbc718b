//! The classes, properties and shapes in each layer of a map.

use std::collections::BTreeMap;

use lockstride::levels::{TileLayer, TileLevel};
use lockstride_host_support::files::contents::object_layers;

use crate::words::count;
use crate::{Failure, Stdout};

/// A person is shown this many names or values on a line, and this many properties.
const LISTED: usize = 20;

pub(super) fn describe_object_layers(level: &TileLevel, out: &mut Stdout) -> Result<(), Failure> {
    object_layers(level).try_for_each(|layer| {
        let objects = count(layer.cells(), "object", "objects");
        out.line(format_args!("  object layer {:?}: {objects} that can collide", layer.name()))?;
        describe(layer, out)
    })
}

pub(super) fn describe(layer: &TileLayer, out: &mut Stdout) -> Result<(), Failure> {
    let census = layer.census();
    line("classes", &census.classes, |class| format!("{class:?}"), out)?;
    for (name, values) in census.properties.iter().take(LISTED) {
        line(&format!("property {name:?}"), values, shortened, out)?;
    }
    if census.properties.len() > LISTED {
        out.line(format_args!("    and {} more properties; --json lists them all", census.properties.len() - LISTED))?;
    }
    line("shapes", &census.shapes, str::to_owned, out)
}

fn line(
    title: &str,
    counts: &BTreeMap<String, u64>,
    show: fn(&str) -> String,
    out: &mut Stdout,
) -> Result<(), Failure> {
    let mut listed: Vec<_> = counts.iter().take(LISTED).map(|(name, n)| format!("{} ({n})", show(name))).collect();
    listed.extend((counts.len() > LISTED).then(|| format!("and {} more", counts.len() - LISTED)));
    if listed.is_empty() { Ok(()) } else { out.line(format_args!("    {title}: {}", listed.join(", "))) }
}

fn shortened(json: &str) -> String {
    json.char_indices().nth(40).map_or(json.into(), |(end, _)| format!("{}...", &json[..end]))
}
