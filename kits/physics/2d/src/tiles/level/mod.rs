//! The `level` key of a 2D game.

mod entry;
mod legend;
mod name;

use std::collections::BTreeMap;

use lockstride_engine::{Fault, Faults, Setup, Value};
use lockstride_levels::{Error, Rule, Tile, TileLevel, TileMap, read_tiles};
use lockstride_schema::unknown;
use lockstride_spatial::materials::{Materials, Palette};
use schemars::JsonSchema;
use serde::Deserialize;

use entry::{ListEntry, ShapeEntry};
use legend::Legend;
use name::Name;

/// A 2D level, in tiles with y down. It has either `rows` or `file`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub(super) struct Keys {
    /// Glyphs, top row first: `.` or a space empty, `#` solid, `/` and `\` slopes, `-` one-way, `H` ladder, `^` hazard,
    /// `X` goal, `@` spawn.
    rows: Option<Vec<String>>,
    /// With `rows`: more glyphs, or new meanings for those, each under its one character.
    #[schemars(with = "BTreeMap<String, legend::Keys>", extend("propertyNames" = { "minLength": 1, "maxLength": 1 }))]
    legend: BTreeMap<String, Value>,
    /// With `rows`: the cell of the first glyph.
    origin: [i32; 2],
    /// A Tiled map or an LDtk project, relative to the game file.
    file: Option<String>,
    /// With `file`: which of its levels, by identifier, `world/level`, iid or index from 0. The default is the first.
    level: Option<Name>,
    /// With `file`: the layers, IntGrid values and selectors of what blocks from every side.
    solid: Vec<ListEntry>,
    /// With `file`: those of what blocks only from above.
    one_way: Vec<ListEntry>,
    /// With `file`: those of ladders.
    ladder: Vec<ListEntry>,
    /// With `file`: those of hazards.
    hazard: Vec<ListEntry>,
    /// With `file`: those of goals.
    goal: Vec<ListEntry>,
    /// With `file`: those of what does not collide.
    empty: Vec<ListEntry>,
    /// With `file`: shapes for tiles and IntGrid values that have none. Each is a selector with `polygon` or `top`.
    shapes: Vec<ShapeEntry>,
}

impl Keys {
    /// Where layers overlap the later list wins, unless the cell is solid.
    fn lists(&self) -> [(&'static str, &[ListEntry], Tile); 6] {
        [
            ("solid", &self.solid, Tile::Solid),
            ("empty", &self.empty, Tile::Empty),
            ("oneWay", &self.one_way, Tile::OneWay),
            ("ladder", &self.ladder, Tile::Ladder),
            ("hazard", &self.hazard, Tile::Hazard),
            ("goal", &self.goal, Tile::Goal),
        ]
    }

    fn first_list(&self) -> Option<&'static str> {
        self.lists().into_iter().find(|(_, entries, _)| !entries.is_empty()).map(|(key, ..)| key)
    }

    /// The rules, and the place of each in the game file.
    fn rules(&self, palette: &mut Palette) -> Result<(Vec<Rule>, Vec<&Value>), Faults> {
        let mut read = Vec::new();
        for (_, entries, tile) in self.lists() {
            read.extend(entries.iter().map(|entry| (entry.rule(tile, palette), &entry.0)));
        }
        read.extend(self.shapes.iter().map(|entry| (entry.rule(palette), &entry.0)));
        let mut faults = Faults::default();
        let rules = read.into_iter().filter_map(|(rule, place)| Some((faults.keep(rule)?, place))).unzip();
        faults.or(rules)
    }
}

pub(super) fn read(setup: &mut Setup, palette: &mut Palette) -> Result<Option<TileMap>, Faults> {
    let provided = setup.provided::<TileMap>();
    let Some(level) = setup.level() else {
        provided.inspect(|map| verify_materials(setup, map));
        return Ok(provided.cloned());
    };
    if provided.is_some() {
        return Err(level.fault("the host provides a level too; leave one of them out").into());
    }
    let keys: Keys = level.read()?;
    match (&keys.rows, &keys.file) {
        (Some(rows), None) => from_rows(level, &keys, rows, palette).map(Some),
        (None, Some(file)) => from_file(setup, level, &keys, file, palette).map(Some),
        _ => Err(level.fault("a 2D level needs either `rows` or `file`, and not both").into()),
    }
}

/// Those of a map that the host provides are indexes already.
fn verify_materials(setup: &mut Setup, map: &TileMap) {
    let of_shapes = with_layers(map).flat_map(TileMap::trapezoids).map(|(_, trapezoid)| &trapezoid.material);
    let last = with_layers(map).flat_map(TileMap::materials).chain(of_shapes).copied().max().unwrap_or(0);
    let fault =
        setup.place().fault(format!("the host's level has the material {last}, and `materials` has no such entry"));
    setup.verify(move |world| {
        Vec::from_iter((usize::from(last) >= world.resource::<Materials>().all().len()).then_some(fault))
    });
}

fn from_rows(level: &Value, keys: &Keys, rows: &[String], palette: &mut Palette) -> Result<TileMap, Faults> {
    if let Some(key) = keys.first_list().or((!keys.shapes.is_empty()).then_some("shapes")) {
        return Err(level.at(key).fault(format!("`{key}` names the layers of a `file`, and `rows` have none")).into());
    }
    if keys.level.is_some() {
        return Err(level.at("level").fault("`level` picks one of the levels in a `file`, and `rows` are one").into());
    }
    let legend = Legend::read(&keys.legend, palette)?;
    legend.map(rows, keys.origin).map_err(|error| match error {
        Error::Glyph { row, .. } => {
            item(level.at("rows"), row).fault(format!("{error}; a `legend` can add more")).into()
        }
        Error::Rule { .. } => level.at("legend").fault(error).into(),
        Error::TooFar { .. } => level.at("origin").fault(error).into(),
        _ => level.at("rows").fault(error).into(),
    })
}

fn from_file(
    setup: &mut Setup,
    level: &Value,
    keys: &Keys,
    file: &str,
    palette: &mut Palette,
) -> Result<TileMap, Faults> {
    if keys.origin != [0, 0] {
        return Err(level.at("origin").fault("`origin` places `rows`; a `file` has its own").into());
    }
    if !keys.legend.is_empty() {
        let cause = "`legend` explains `rows`; for a `file`, give its selectors a `material` or a `collisionLayer`";
        return Err(level.at("legend").fault(cause).into());
    }
    let place = level.at("file");
    let levels = read_tiles(&setup.path(file), &|path| setup.read(path)).map_err(|error| place.fault(error))?;
    let source = choose(&levels, keys.level.as_ref(), file).map_err(|cause| level.at("level").fault(cause))?;

    let (rules, places) = keys.rules(palette)?;
    let mut faults = Faults::default();
    for (index, error) in source.check_rules(&rules) {
        faults.push(places[index].fault(entry::explain(error, places[index])));
        if faults.is_full() {
            break;
        }
    }
    let (map, warnings) = source.to_map_with(&faults.or(rules)?).map_err(|error| place.fault(error))?;
    source.warnings().iter().chain(&warnings).for_each(|warning| setup.warn(Fault::new(warning)));
    if keys.first_list().is_none() {
        setup.warn(
            level.fault("the level has no list, so nothing in it collides; list its ground layers under `solid`"),
        );
    } else if !with_layers(&map).any(has_ground) {
        setup.warn(level.fault("nothing in this level can be stood on; list its ground layers under `solid`"));
    }
    Ok(map)
}

/// A map, and those of its collision layers.
fn with_layers(map: &TileMap) -> impl Iterator<Item = &TileMap> {
    [map].into_iter().chain(map.collision_layers().iter().map(|(_, map)| map))
}

fn has_ground(map: &TileMap) -> bool {
    let mut tiles = map.cells().iter().chain(map.trapezoids().map(|(_, trapezoid)| &trapezoid.tile));
    tiles.any(|tile| matches!(tile, Tile::Solid | Tile::OneWay))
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

fn item(list: &Value, index: usize) -> &Value {
    list.as_list().and_then(|items| items.get(index)).unwrap_or(list)
}
