use lockstride::physics::box_solver::{BoxSolver, Scene, Settings};
use lockstride::spatial::materials::Materials;
use lockstride::{Entity, Error, Game, Value};
use lockstride_scenes::{Json, json};

/// In another order than the levels name them, so that a number that was not renumbered shows.
const MATERIALS: [&str; 4] = ["wood", "stone", "mud", "ice"];
pub(crate) const BODY: [f64; 2] = [0.7, 0.9];

pub(crate) fn side(level: Json) -> Json {
    with_materials(json!({ "kits": [{ "id": "physics.platformer" }], "level": level }), &MATERIALS)
}

pub(crate) fn space(level: Json, entities: Json) -> Json {
    with_materials(json!({ "kits": [{ "id": "physics.world" }], "level": level, "entities": entities }), &MATERIALS)
}

pub(crate) fn with_materials(mut scene: Json, ids: &[&str]) -> Json {
    scene["data"] = json!({ "materials": Vec::from_iter(ids.iter().map(|id| json!({ "id": id }))) });
    scene
}

/// Loads a game whose only file is `level`, under any name.
pub(crate) fn open(scene: &Json, level: &str) -> Result<Game, Error> {
    let level = level.to_owned();
    lockstride::loader().files(move |_| Ok(level.clone().into())).load_str(&scene.to_string())
}

#[track_caller]
pub(crate) fn assert_refused(scene: &Json, level: &str, words: &[&str]) {
    let message = open(scene, level).expect_err("it loads").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message} lacks one of {words:?}");
}

pub(crate) fn try_call(game: &mut Game, service: &str, args: Json) -> Result<Json, Error> {
    Ok(json!(game.call(service, None, Value::of(&args).as_list().unwrap())?))
}

#[track_caller]
pub(crate) fn call(game: &mut Game, service: &str, args: Json) -> Json {
    try_call(game, service, args).unwrap()
}

pub(crate) fn id(game: &Game, material: u8) -> &str {
    &game.resource::<Materials>().all()[usize::from(material)].id
}

pub(crate) fn of_cell(game: &mut Game, cell: [i32; 2]) -> Json {
    call(game, "physics.tiles.material", json!([cell]))
}

/// What a body stands on, by the middle of its feet.
pub(crate) fn under(game: &Game, [x, feet]: [f64; 2]) -> &str {
    let settings = Settings::new(BODY, 50.0);
    let corner = [x - BODY[0] / 2.0, feet - BODY[1]];
    id(game, BoxSolver::new(Scene::of(game), &settings).material_under(corner, Entity::NONE))
}

/// What is behind a body, by its middle.
pub(crate) fn behind(game: &Game, middle: [f64; 2]) -> &str {
    let settings = Settings::new(BODY, 50.0);
    let corner = [0, 1].map(|axis| middle[axis] - BODY[axis] / 2.0);
    id(game, BoxSolver::new(Scene::of(game), &settings).material_behind(corner))
}

/// What a ray from above meets in 3D.
pub(crate) fn below(game: &mut Game, [x, z]: [f64; 2]) -> Json {
    call(game, "physics.world.raycast", json!([[x, 50, z], [0, -1, 0]]))["material"].take()
}
