use serde_json::Value;

use crate::support::*;

#[test]
fn the_json_schema_needs_no_game_and_knows_the_standard_kits() {
    let (out, _) = Folder::new(&room()).done("schema --emit json-schema");
    assert!(serde_json::from_str::<Value>(&out).unwrap()["properties"]["kits"].is_object());
    assert_has(&out, &["physics.platformer"]);
}

#[test]
fn a_games_columns_include_those_of_its_mods() {
    let folder = Folder::new(&room()).with("health.json", health_mod());
    let emit = |format| folder.done(&format!("schema game.json --mod health.json --emit {format}")).0;
    let layout: Value = serde_json::from_str(&emit("json")).unwrap();
    let kind = layout["kinds"].as_array().unwrap().iter().find(|kind| kind["name"] == "platformer").unwrap();
    let column = kind["columns"].as_array().unwrap().iter().find(|column| column["name"] == "game.health@1").unwrap();
    assert!(column["type"] == "f32" && column["owner"] == "health", "{column}");
    assert_has(&emit("rust"), &["pub const GAME_HEALTH: ::lockstride::Column<f32>"]);
    assert_has(&emit("c"), &["column_platformer_game_health(LockstrideGame game, const float **rows,"]);
    assert_has(&emit("csharp"), &["Column<float> GameHealth ="]);
    assert_has(&emit("ts"), &["gameHealth: (game: ColumnSource): Float32Array"]);
}

#[test]
fn columns_need_a_game() {
    Folder::new(&room()).refused("schema --emit rust", &["GAME"]);
}
