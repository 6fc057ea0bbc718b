//! The `level` key of a 2D game.

use std::fmt;

use lockstride_engine::{Fault, Faults, Setup, Value};
use lockstride_levels::{Error, Tile, TileLevel, TileMap, read_tiles};
use lockstride_schema::unknown;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de};

/// A 2D level, in tiles with y down. It has either `rows` or `file`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// Glyphs, top row first: `.` or a space empty, `#` solid, `-` one-way, `H` ladder, `^` hazard, `X` goal, `@` spawn.
    rows: Option<Vec<String>>,
    /// With `rows`: the cell of the first glyph.
    origin: [i32; 2],
    /// A Tiled map or an LDtk project, relative to the game file.
    file: Option<String>,
    /// With `file`: which of its levels, by identifier, `world/level`, iid or index from 0. The default is the first.
    level: Option<Name>,
    /// With `file`: the layers or IntGrid values whose tiles block from every side.
    solid: Vec<Name>,
    /// With `file`: the layers or IntGrid values whose tiles block only from above.
    one_way: Vec<Name>,
    /// With `file`: the layers or IntGrid values of ladders.
    ladder: Vec<Name>,
    /// With `file`: the layers or IntGrid values of hazards.
    hazard: Vec<Name>,
    /// With `file`: the layers or IntGrid values of goals.
    goal: Vec<Name>,
}

impl Keys {
    fn layers(&self) -> [(&'static str, &[Name], Tile); 5] {
        [
            ("oneWay", &self.one_way, Tile::OneWay),
            ("ladder", &self.ladder, Tile::Ladder),
            ("hazard", &self.hazard, Tile::Hazard),
            ("goal", &self.goal, Tile::Goal),
            ("solid", &self.solid, Tile::Solid),
        ]
    }
}

/// A name or a number.
#[derive(JsonSchema)]
#[schemars(untagged, inline)]
enum Name {
    Text(String),
    Number(u32),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Text(text) => text.fmt(f),
            Name::Number(number) => number.fmt(f),
        }
    }
}

// By hand, because a derived untagged enum cannot say what it found.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Name, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl de::Visitor<'_> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name, or a whole number from 0")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Name, E> {
        Ok(Name::Text(text.into()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Name, E> {
        let whole = (f64::from(number as u32) == number).then_some(Name::Number(number as u32));
        whole.ok_or_else(|| E::invalid_value(de::Unexpected::Other(&number.to_string()), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Name, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Name, E> {
        self.visit_f64(number as f64)
    }
}

pub(super) fn read(setup: &mut Setup) -> Result<Option<TileMap>, Faults> {
    let provided = setup.provided::<TileMap>();
    let Some(level) = setup.level() else { return Ok(provided.cloned()) };
    if provided.is_some() {
        return Err(level.fault("the host provides a level too; leave one of them out").into());
    }
    let keys: Keys = level.read()?;
    match (&keys.rows, &keys.file) {
        (Some(rows), None) => from_rows(level, &keys, rows).map(Some),
        (None, Some(file)) => from_file(setup, level, &keys, file).map(Some),
        _ => Err(level.fault("a 2D level needs either `rows` or `file`, and not both").into()),
    }
}

fn from_rows(level: &Value, keys: &Keys, rows: &[String]) -> Result<TileMap, Faults> {
    if let Some((key, ..)) = keys.layers().into_iter().find(|(_, names, _)| !names.is_empty()) {
        return Err(level.at(key).fault(format!("`{key}` names the layers of a `file`, and `rows` have none")).into());
    }
    if keys.level.is_some() {
        return Err(level.at("level").fault("`level` picks one of the levels in a `file`, and `rows` are one").into());
    }
    TileMap::from_rows(rows, keys.origin).map_err(|error| match error {
        Error::Glyph { row, .. } => item(level.at("rows"), row).fault(error).into(),
        Error::TooFar { .. } => level.at("origin").fault(error).into(),
        _ => level.at("rows").fault(error).into(),
    })
}

fn from_file(setup: &mut Setup, level: &Value, keys: &Keys, file: &str) -> Result<TileMap, Faults> {
    if keys.origin != [0, 0] {
        return Err(level.at("origin").fault("`origin` places `rows`; a `file` has its own").into());
    }
    let place = level.at("file");
    let levels = read_tiles(&setup.path(file), &|path| setup.read(path)).map_err(|error| place.fault(error))?;
    let source = choose(&levels, keys.level.as_ref(), file).map_err(|cause| level.at("level").fault(cause))?;

    let (mut classes, mut faults) = (Vec::new(), Faults::default());
    for (key, names, tile) in keys.layers() {
        for (index, name) in names.iter().enumerate() {
            let name = name.to_string();
            faults.keep(check_layer(source, &name, item(level.at(key), index)));
            classes.push((name, tile));
        }
    }
    let classes = classes.iter().map(|(name, tile)| (name.as_str(), *tile)).collect::<Vec<_>>();
    let (map, warnings) = source.to_map(&faults.or(classes)?).map_err(|error| place.fault(error))?;
    source.warnings().iter().chain(&warnings).for_each(|warning| setup.warn(Fault::new(warning)));
    if !map.cells().iter().any(|tile| matches!(tile, Tile::Solid | Tile::OneWay)) {
        setup.warn(level.fault("nothing in this level can be stood on; list its ground layers under `solid`"));
    }
    Ok(map)
}

fn choose<'a>(levels: &'a [TileLevel], wanted: Option<&Name>, file: &str) -> Result<&'a TileLevel, String> {
    let name = match wanted.unwrap_or(&Name::Number(0)) {
        Name::Text(name) => name.as_str(),
        &Name::Number(index) => {
            let last = levels.len().saturating_sub(1);
            let beyond = || format!("there is no level {index}; those of {file} are numbered 0 to {last}");
            return levels.get(index as usize).ok_or_else(beyond);
        }
    };
    let full =
        |level: &TileLevel| level.world().map_or(level.name().into(), |world| format!("{world}/{}", level.name()));
    let mut found =
        levels.iter().filter(|level| level.name() == name || level.iid() == Some(name) || full(level) == name);
    match (found.next(), found.next()) {
        (Some(level), None) => Ok(level),
        (Some(first), Some(second)) if first.world() != second.world() => {
            Err(format!("several worlds have a level `{name}`; write `{}` or `{}`", full(first), full(second)))
        }
        (Some(_), Some(_)) => Err(format!("{file} has several levels named `{name}`; give an iid or an index")),
        (None, _) => {
            let bare = levels.iter().filter(|level| level.world().is_some()).map(|level| level.name().into());
            Err(unknown("level", name, levels.iter().map(full).chain(bare)))
        }
    }
}

fn check_layer(source: &TileLevel, name: &str, place: &Value) -> Result<(), Fault> {
    source.check_layer(name).map_err(|error| match error {
        Error::UnknownLayer { known, .. } if !known.is_empty() => {
            let bare = known.iter().filter_map(|path| Some(path.rsplit_once('/')?.1));
            place.fault(unknown("layer", name, known.iter().map(String::as_str).chain(bare)))
        }
        Error::UnknownValue { known, .. } => {
            // One number is no likelier than another to be what was meant.
            let bare = known.iter().filter_map(|path| Some(path.rsplit_once('/')?.1));
            let bare = bare.filter(|name| name.parse::<u32>().is_err());
            place.fault(unknown("layer or value", name, known.iter().map(String::as_str).chain(bare)))
        }
        _ => place.fault(error),
    })
}

fn item(list: &Value, index: usize) -> &Value {
    list.as_list().and_then(|items| items.get(index)).unwrap_or(list)
}
