//! The classes, properties and shapes in each layer of a map.

use std::collections::BTreeMap;

use lockstride::Value;
use lockstride::levels::{TileLayer, TileLevel};

use crate::words::count;
use crate::{Failure, Stdout};

/// A person is shown this many names or values on a line, and this many properties.
const LISTED: usize = 20;

/// The members that a layer has any of.
pub(super) fn json(layer: &TileLayer) -> impl Iterator<Item = (&'static str, Value)> + use<> {
    let census = layer.census();
    let counts = |counts: BTreeMap<String, u64>| Value::object(counts.into_iter().map(|(name, n)| (name, n.into())));
    let value =
        |(json, n): (String, u64)| Value::object([("value", json.parse().unwrap_or_default()), ("count", n.into())]);
    let properties =
        census.properties.into_iter().map(|(name, values)| (name, values.into_iter().map(value).collect()));
    let members = [
        ("classes", counts(census.classes)),
        ("properties", Value::object(properties)),
        ("shapes", counts(census.shapes)),
    ];
    members.into_iter().filter(|(_, value)| value.as_object().is_some_and(|members| !members.is_empty()))
}

/// Those that hold anything that can collide, if any do.
pub(super) fn object_layers_json(level: &TileLevel) -> Option<Value> {
    let of_layer = |layer: &TileLayer| {
        Value::object([("name", layer.name().into()), ("objects", layer.cells().into())].into_iter().chain(json(layer)))
    };
    object_layers(level).next().map(|_| object_layers(level).map(of_layer).collect())
}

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

fn object_layers(level: &TileLevel) -> impl Iterator<Item = &TileLayer> {
    level.object_layers().iter().filter(|layer| layer.cells() > 0)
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
