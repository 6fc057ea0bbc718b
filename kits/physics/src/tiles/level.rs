//! The `level` key of a 2D game.

use lockstride_engine::{Fault, Faults, Setup, Value};
use lockstride_levels::{Error, Tile, TileLevel, TileMap, read_tiles};
use lockstride_schema::unknown;
use schemars::JsonSchema;
use serde::Deserialize;

/// A 2D level, in tiles with y down. It has either `rows` or `file`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// Glyphs, top row first: `.` or a space empty, `#` solid, `-` one-way, `H` ladder, `^` hazard, `X` goal, `@` spawn.
    rows: Option<Vec<String>>,
    /// With `rows`: the cell of the first glyph.
    origin: [i32; 2],
    /// A Tiled map, relative to the game file.
    file: Option<String>,
    /// With `file`: the layers whose tiles block from every side.
    solid: Vec<String>,
    /// With `file`: the layers whose tiles block only from above.
    one_way: Vec<String>,
    /// With `file`: the layers of ladders.
    ladder: Vec<String>,
    /// With `file`: the layers of hazards.
    hazard: Vec<String>,
    /// With `file`: the layers of goals.
    goal: Vec<String>,
}

impl Keys {
    fn layers(&self) -> [(&'static str, &[String], Tile); 5] {
        [
            ("oneWay", &self.one_way, Tile::OneWay),
            ("ladder", &self.ladder, Tile::Ladder),
            ("hazard", &self.hazard, Tile::Hazard),
            ("goal", &self.goal, Tile::Goal),
            ("solid", &self.solid, Tile::Solid),
        ]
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
    let source = levels.first().ok_or_else(|| place.fault(format!("{file} holds no level")))?;

    let (mut classes, mut faults) = (Vec::new(), Faults::default());
    for (key, names, tile) in keys.layers() {
        for (index, name) in names.iter().enumerate() {
            faults.keep(check_layer(source, name, item(level.at(key), index)));
            classes.push((name.as_str(), tile));
        }
    }
    let (map, warnings) = source.to_map(&faults.or(classes)?).map_err(|error| place.fault(error))?;
    source.warnings().iter().chain(&warnings).for_each(|warning| setup.warn(Fault::new(warning)));
    if !map.cells().iter().any(|tile| matches!(tile, Tile::Solid | Tile::OneWay)) {
        setup.warn(level.fault("nothing in this level can be stood on; list its ground layers under `solid`"));
    }
    Ok(map)
}

fn check_layer(source: &TileLevel, name: &str, place: &Value) -> Result<(), Fault> {
    source.check_layer(name).map_err(|error| match error {
        Error::UnknownLayer { known, .. } if !known.is_empty() => {
            let bare = known.iter().filter_map(|path| Some(path.rsplit_once('/')?.1));
            place.fault(unknown("layer", name, known.iter().map(String::as_str).chain(bare)))
        }
        _ => place.fault(error),
    })
}

fn item(list: &Value, index: usize) -> &Value {
    list.as_list().and_then(|items| items.get(index)).unwrap_or(list)
}
