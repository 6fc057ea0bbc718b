//! The entries of a level's lists and of its `shapes`.

use std::collections::BTreeMap;

use lockstride_engine::{Faults, Value};
use lockstride_levels::{Choice, Effect, Error, Height, Property, Rule, Selector, Tile};
use lockstride_schema::unknown;
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::materials::{MaterialId, Palette};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use super::name::Name;

// Both are kept as they are written, so that a fault that only the level's file shows still has its place.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct ListEntry(#[schemars(schema_with = "name_or_selector")] pub(super) Value);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct ShapeEntry(#[schemars(with = "Keys")] pub(super) Value);

/// A selector: the tiles, objects and IntGrid values that meet all of its conditions.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a selector")]
struct Keys {
    /// The file's layer or group to look in. The default is every layer that the lists name.
    layer: Option<String>,
    /// The class of a tile, an object, a collision shape or a layer, or the name or group of an IntGrid value.
    class: Option<String>,
    /// Names of properties with their values. `null` fits what lacks the property.
    property: BTreeMap<String, Value>,
    /// Ids of tiles within their tileset, or IntGrid values. Any one of them will do.
    tile: Option<Vec<u32>>,
    /// Whether it has collision shapes.
    shaped: Option<bool>,
    /// The material of what it fits, unless a narrower selector gives another. Under `empty`, it is that of a floor.
    material: MaterialId,
    /// The collision layer of what it fits, unless a narrower selector gives another. Those who list it under `ignores` pass
    /// through.
    collision_layer: LayerKey,
    /// The corners of the shape, each `[x, y]` in tiles from the cell's top left corner, with y down.
    polygon: Option<Vec<[f64; 2]>>,
    /// The heights of the shape at the left and the right, above the cell's bottom. Each is a number in tiles, or the
    /// name of a property in pixels.
    #[schemars(extend("items" = { "type": ["number", "string"], "minimum": 0 }))]
    top: Option<[Value; 2]>,
}

fn name_or_selector(generator: &mut SchemaGenerator) -> Schema {
    let mut selector = Keys::json_schema(generator);
    if let Some(keys) = selector.get_mut("properties").and_then(|keys| keys.as_object_mut()) {
        keys.retain(|key, _| key != "polygon" && key != "top");
    }
    json_schema!({ "anyOf": [Name::json_schema(generator), selector] })
}

impl ListEntry {
    pub(super) fn rule(&self, tile: Tile, palette: &mut Palette) -> Result<Rule, Faults> {
        let entry = &self.0;
        if entry.as_object().is_none() {
            let refuse = |_| entry.fault("expected a name, or a whole number from 0, or a selector in braces");
            let name: Name = entry.read().map_err(refuse)?;
            return Ok(Rule::new(Choice::Name(name.to_string()), Effect::Tile(tile)));
        }
        let keys: Keys = entry.read()?;
        if keys.polygon.is_some() || keys.top.is_some() {
            return Err(entry.fault("a `polygon` or a `top` belongs in an entry of `shapes`").into());
        }
        keys.rule(entry, Effect::Tile(tile), palette)
    }
}

impl ShapeEntry {
    pub(super) fn rule(&self, palette: &mut Palette) -> Result<Rule, Faults> {
        let entry = &self.0;
        let keys: Keys = entry.read()?;
        let effect = match (&keys.polygon, &keys.top) {
            (Some(corners), None) => Effect::Polygon(corners.clone()),
            (None, Some([left, right])) => Effect::Top([height(left)?, height(right)?]),
            _ => return Err(entry.fault("a shape needs either `polygon` or `top`, and not both").into()),
        };
        keys.rule(entry, effect, palette)
    }
}

impl Keys {
    fn rule(self, entry: &Value, effect: Effect, palette: &mut Palette) -> Result<Rule, Faults> {
        if self.tile.as_ref().is_some_and(Vec::is_empty) {
            return Err(entry.at("tile").fault("`tile` needs at least one id").into());
        }
        let mut selector = Selector::default();
        selector.layer = self.layer;
        selector.class = self.class;
        selector.property = self.property.into_iter().map(|(name, value)| (name, property(&value))).collect();
        selector.tile = self.tile.unwrap_or_default();
        selector.shaped = self.shaped;
        let mut rule = Rule::new(Choice::Selector(selector), effect);
        if let Some(name) = self.collision_layer.name()? {
            rule = rule.with_collision_layer(name);
        }
        Ok(match palette.number(&self.material)? {
            Some(material) => rule.with_material(material),
            None => rule,
        })
    }
}

fn height(value: &Value) -> Result<Height, Faults> {
    let tiles = value.as_f64().filter(|tiles| *tiles >= 0.0).map(Height::Tiles);
    let height = tiles.or_else(|| Some(Height::Property(value.as_str()?.into())));
    height.ok_or_else(|| value.fault("a height is a number of tiles from 0, or the name of a property").into())
}

fn property(value: &Value) -> Property {
    let members =
        |members: &[(String, Value)]| members.iter().map(|(name, value)| (name.clone(), property(value))).collect();
    (value.as_bool().map(Property::Bool))
        .or_else(|| value.as_f64().map(Property::Number))
        .or_else(|| Some(Property::Text(value.as_str()?.into())))
        .or_else(|| Some(Property::List(value.as_list()?.iter().map(property).collect())))
        .or_else(|| value.as_object().map(members).map(Property::Members))
        .unwrap_or(Property::Null)
}

/// Why an entry is refused, with the nearest name where it has one wrong.
pub(super) fn explain(error: Error, entry: &Value) -> String {
    // A legend and a mover say `layer` for a collision layer, so a selector's may be meant as one.
    let hint = match error {
        Error::UnknownLayer { .. } if entry.get("layer").is_some() => {
            " (`layer` is one of the file; for a collision layer, write `collisionLayer`)"
        }
        _ => "",
    };
    let cause = match error {
        Error::UnknownLayer { name, known, .. } if !known.is_empty() => {
            unknown("layer", &name, known.iter().map(String::as_str).chain(bare(&known)))
        }
        Error::UnknownValue { name, known, .. } => {
            // One number is no likelier than another to be what was meant.
            let bare = bare(&known).filter(|name| name.parse::<u32>().is_err());
            unknown("layer or value", &name, known.iter().map(String::as_str).chain(bare))
        }
        Error::UnknownLabel { what, name, known, .. } => unknown(&what, &name, &known),
        _ => error.to_string(),
    };
    cause + hint
}

fn bare(paths: &[String]) -> impl Iterator<Item = &str> {
    paths.iter().filter_map(|path| Some(path.rsplit_once('/')?.1))
}
