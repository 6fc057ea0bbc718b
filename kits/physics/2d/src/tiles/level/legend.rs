//! The `legend` of a level's rows.

use std::collections::BTreeMap;

use lockstride_engine::{Faults, Value};
use lockstride_levels::TileMap;
use lockstride_spatial::materials::{MaterialId, Palette};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::tiles::edit::Brush;

/// What a glyph stands for.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "an object with a `tile` and a `material`")]
pub(super) struct Keys {
    /// A built-in glyph may leave it out, and keeps its meaning. `@` is a spawn for as long as it is empty.
    tile: Option<Brush>,
    material: MaterialId,
}

/// Each glyph, in order, with the built-in one that it acts as and the number of its material.
pub(super) struct Legend(Vec<(char, (char, u8))>);

impl Legend {
    pub(super) fn read(entries: &BTreeMap<String, Value>, palette: &mut Palette) -> Result<Self, Faults> {
        let mut faults = Faults::default();
        let glyphs = faults.keep_each(entries, |(key, entry)| read_entry(key, entry, palette));
        faults.or(Self(glyphs))
    }

    pub(super) fn get(&self, glyph: char) -> Option<(char, u8)> {
        self.0.binary_search_by_key(&glyph, |(known, _)| *known).ok().map(|index| self.0[index].1)
    }
}

fn read_entry(key: &str, entry: &Value, palette: &mut Palette) -> Result<(char, (char, u8)), Faults> {
    let glyph: char = key.parse().map_err(|_| {
        entry.fault(format!("a key of the legend is one character, and {key:?} has {}", key.chars().count()))
    })?;
    let Keys { tile, material } = entry.read()?;
    let acts_as = match tile {
        Some(Brush::Empty) if glyph == '@' => glyph,
        Some(brush) => brush.glyph(),
        None if TileMap::from_rows(&[key], [0; 2]).is_ok() => glyph,
        None => return Err(entry.fault(format!("{glyph:?} is not a built-in glyph, so it needs a `tile`")).into()),
    };
    Ok((glyph, (acts_as, palette.number(&material)?.unwrap_or(0))))
}
