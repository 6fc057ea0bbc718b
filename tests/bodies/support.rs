use lockstride::{Error, Game, Value};
use lockstride_scenes::platformer::room;
use lockstride_scenes::{Json, json};

/// An empty room in 2D.
pub(crate) fn side(entities: &[Json]) -> Json {
    room(|_, _| false, entities)
}

/// A floor in 3D, with the traversal moves.
pub(crate) fn yard(entities: &[Json]) -> Json {
    let kits = json!([{ "id": "character.third_person" }, { "id": "movement.traversal" }]);
    json!({ "kits": kits, "level": { "boxes": [{ "min": [-30, -1, -30], "max": [30, 0, 30] }] }, "entities": entities })
}

/// The kind of body that a game has, if any.
pub(crate) fn kind(game: &Game) -> Option<&'static str> {
    ["character", "platformer"].into_iter().find(|kind| game.table(kind).is_ok())
}

pub(crate) fn hashes(game: &Game) -> Vec<u64> {
    let kind = kind(game).unwrap();
    let mut hashes = vec![0; game[kind].len()];
    game.hash_rows(kind, 0, &mut hashes).unwrap();
    hashes
}

/// The bytes of each column but those that say which entity it is. It is an oracle that hashes nothing.
pub(crate) fn cells(game: &Game, row: usize) -> Vec<(String, Vec<u8>)> {
    let table = &game[kind(game).unwrap()];
    let columns = table.layout().columns.iter().filter(|column| !column.name.starts_with("entity."));
    let cell = |name: &str, stride: usize| table.bytes(name).unwrap().1[row * stride..][..stride].to_vec();
    columns.map(|column| (column.name.clone(), cell(&column.name, column.stride()))).collect()
}

pub(crate) fn all_cells(game: &Game) -> Vec<Vec<(String, Vec<u8>)>> {
    (0..game[kind(game).unwrap()].len()).map(|row| cells(game, row)).collect()
}

pub(crate) fn control(game: &mut Game, method: &str, args: Json) -> Result<Value, Error> {
    game.call(&format!("character.control.{method}"), None, Value::of(&args).as_list().unwrap())
}

pub(crate) fn respawn_all(game: &mut Game) -> Result<(), Error> {
    let kind = kind(game).unwrap();
    game.respawn(kind, &vec![true; game[kind].len()])
}
