//! The `legend` of a level's rows.

use std::collections::BTreeMap;

use lockstride_engine::{Faults, Value};
use lockstride_levels::{Error, TileMap};
use lockstride_spatial::layers::LayerKey;
use lockstride_spatial::materials::{MaterialId, Palette};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::tiles::edit::Brush;

/// What a glyph stands for.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object with a `tile`, a `material` and a `layer`")]
pub(super) struct Keys {
    /// A built-in glyph may leave it out, and keeps its meaning. `@` is a spawn for as long as it is empty.
    tile: Option<Brush>,
    material: MaterialId,
    layer: LayerKey,
}

/// In the order of the glyphs.
pub(super) struct Legend(Vec<Meaning>);

struct Meaning {
    glyph: char,
    /// A built-in glyph.
    acts_as: char,
    /// Its number.
    material: u8,
    layer: Option<String>,
}

impl Legend {
    pub(super) fn read(entries: &BTreeMap<String, Value>, palette: &mut Palette) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let glyphs = faults.keep_each(entries, |(key, entry)| read_entry(key, entry, palette));
        faults.or(Self(glyphs))
    }

    /// The map of some rows, with its collision layers.
    pub(super) fn map(&self, rows: &[String], origin: [i32; 2]) -> Result<TileMap, Error> {
        let mut map = TileMap::from_rows_with(rows, origin, &|glyph| self.get(glyph, None))?;
        for name in self.0.iter().filter_map(|meaning| meaning.layer.as_deref()) {
            if map.collision_layers().iter().all(|(known, _)| known != name) {
                let layer = TileMap::from_rows_with(rows, origin, &|glyph| self.get(glyph, Some(name)))?;
                map.add_collision_layer(name, layer)?;
            }
        }
        Ok(map)
    }

    /// What a glyph acts as in the map of one layer, or of none, and its material. All that is in another is empty there.
    fn get(&self, glyph: char, layer: Option<&str>) -> Option<(char, u8)> {
        match self.0.binary_search_by_key(&glyph, |meaning| meaning.glyph).map(|index| &self.0[index]) {
            Ok(meaning) if meaning.layer.as_deref() == layer => Some((meaning.acts_as, meaning.material)),
            Ok(Meaning { acts_as: '@', .. }) => Some(('@', 0)),
            Err(_) if layer.is_none() => None,
            _ => Some(('.', 0)),
        }
    }
}

fn read_entry(key: &str, entry: &Value, palette: &mut Palette) -> Result<Meaning, Faults> {
    let glyph: char = key.parse().map_err(|_| {
        entry.fault(format!("a key of the legend is one character, and {key:?} has {}", key.chars().count()))
    })?;
    let Keys { tile, material, layer } = entry.read()?;
    let acts_as = match tile {
        Some(Brush::Empty) if glyph == '@' => glyph,
        Some(brush) => brush.glyph(),
        None if TileMap::from_rows(&[key], [0; 2]).is_ok() => glyph,
        None => return Err(entry.fault(format!("{glyph:?} is not a built-in glyph, so it needs a `tile`")).into()),
    };
    let material = palette.number(&material)?.unwrap_or(0);
    Ok(Meaning { glyph, acts_as, material, layer: layer.name()?.map(Into::into) })
}
