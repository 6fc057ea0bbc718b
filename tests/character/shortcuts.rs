//! A crowd's shortcuts, which are sleep and walking in vector lanes, change no bit. With `Simd::Off` it takes none.

use lockstride::modes::character::{CAMERA, KIND, POSITION};
use lockstride::{Entity, Faults, Game, Kit, Scalar, Setup, Simd, Value};
use lockstride_scenes::shapes::Block;
use lockstride_scenes::stage::hills;
use lockstride_scenes::{Json, json};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::Scene;

/// Two full batches and a part of one stand about. Half as many wander.
const IDLERS: usize = 70;

/// A hilly yard, with a piece and a deck over parts of it. A game has a plainer step of its own unless the deck `is_wooden`.
fn yard(config: Json, is_wooden: bool) -> Json {
    let step = Block::new([-9.0, -4.0, 4.0], [-4.0, 1.0, 9.0]);
    let mut scene = Scene::new(&[step], hills(30).triangles(), [0.0; 3]).json();
    let mut deck = json!({ "min": [4, 3, -9], "max": [12, 3.2, 0], "layer": "deck" });
    if is_wooden {
        deck["material"] = json!("wood");
    }
    scene["level"]["boxes"].as_array_mut().unwrap().push(deck);
    scene["kits"] = json!([{ "id": "character.third_person", "config": config }, { "id": "movement.traversal" }, { "id": "meddler" }]);
    let lift = json!({ "id": "lift", "gravity": -1, "enter": ["volume:draught"], "exit": ["volume:draught"] });
    scene["data"] =
        json!({ "movementModes": [lift], "materials": if is_wooden { json!([{ "id": "wood" }]) } else { json!([]) } });
    scene["entities"] = json!([
        { "kind": "character", "count": IDLERS, "position": "scatter" },
        { "kind": "character", "count": IDLERS / 2, "position": "scatter", "bot": "wander" },
        { "name": "stage", "kind": "piece", "size": [5, 0.2, 5], "position": [-9, 1, -9] },
    ]);
    scene
}

/// What is done to a game, at one of its characters.
type Disturbance = fn(&mut Game, Entity);

const DISTURBANCES: &[(&str, Disturbance)] = &[
    ("a move", |game, body| game.set_action(body, "move_x", 0.7).unwrap()),
    ("a look", |game, body| game.set_action(body, "look_pitch", 0.9).unwrap()),
    ("a jump", |game, body| game.set_action(body, "jump", 1.0).unwrap()),
    ("a crouch", |game, body| game.set_action(body, "crouch", 1.0).unwrap()),
    ("a position", |game, body| game.set(body, POSITION, near(game, body, [0.0, 0.5, 0.0])).unwrap()),
    ("root motion", |game, body| game.set_numbers(body, "character.root_motion@1", &[1.0, 0.0, 0.5]).unwrap()),
    ("a velocity", |game, body| call(game, body, "setVelocity", json!([[3, 0, 0]]))),
    ("a layered move", |game, body| call(game, body, "addMove", json!([{ "id": "wind", "velocity": [1, 0, 0] }]))),
    ("a mode", |game, body| call(game, body, "setMode", json!(["lift"]))),
    ("a size", |game, body| call(game, body, "setSize", json!([0.9, 2.4]))),
    ("an up", |game, body| call(game, body, "setUp", json!([[1, 0.2, 0]]))),
    ("a zone", |game, body| zone(game, body, json!({ "tags": ["draught"] }))),
    ("a zone's gravity", |game, body| zone(game, body, json!({ "gravity": { "direction": [1, 0, 0] } }))),
    ("a piece in its way", |game, body| spawn(game, body, "piece", [0.6, 1.0, 0.0], [0.0; 3])),
    ("a piece round it", |game, body| {
        let position = near(game, body, [0.0, 0.9, 0.0]);
        game.spawn(&Value::of(&json!({ "kind": "piece", "size": [3, 3, 3], "position": position }))).unwrap();
    }),
    ("a piece behind it", |game, body| spawn(game, body, "piece", [0.0, 1.6, 2.0], [0.0; 3])),
    ("a platform that comes at it", |game, body| spawn(game, body, "platform", [1.5, 1.0, 0.0], [-9.0, 0.0, 0.0])),
    ("a platform from below", |game, body| spawn(game, body, "platform", [0.0, -1.0, 0.0], [0.0, 6.0, 0.0])),
    ("a platform behind it", |game, body| spawn(game, body, "platform", [1.5, 1.6, 2.0], [-7.0, 0.0, 0.0])),
    ("a layer to ignore", |game, _| {
        let bodies = game[KIND].entities().to_vec();
        bodies.into_iter().for_each(|body| call(game, body, "setIgnores", json!([["deck"]])));
    }),
    ("a piece that goes", |game, _| game.find("stage").into_iter().for_each(|stage| game.despawn(stage).unwrap())),
    ("wood that conveys", |game, _| register(game, "materials", json!({ "id": "wood", "conveyor": [1, 0, 0] }))),
    ("wood that throws", |game, _| register(game, "materials", json!({ "id": "wood", "launch": 5 }))),
    ("no weight", |game, _| register(game, "movementModes", json!({ "id": "walk", "gravity": -0.5 }))),
];

fn near(game: &Game, body: Entity, offset: [f64; 3]) -> [f64; 3] {
    let feet = game.get(body, POSITION).unwrap();
    std::array::from_fn(|axis| feet[axis] + offset[axis])
}

fn call(game: &mut Game, body: Entity, service: &str, args: Json) {
    game.call(&format!("character.control.{service}"), Some(body), Value::of(&args).as_list().unwrap()).unwrap();
}

fn register(game: &mut Game, registry: &str, entry: Json) {
    game.register(registry, &Value::of(&entry)).unwrap();
}

fn zone(game: &mut Game, body: Entity, mut entry: Json) {
    entry["id"] = json!(format!("at{}", game.tick()));
    entry["shape"] = json!("sphere");
    entry["center"] = json!(near(game, body, [0.0; 3]));
    entry["radius"] = json!(2);
    register(game, "zones", entry);
}

fn spawn(game: &mut Game, body: Entity, kind: &str, offset: [f64; 3], velocity: [f64; 3]) {
    let mut entity = json!({ "kind": kind, "size": [1, 1, 1], "position": near(game, body, offset) });
    if kind == "platform" {
        entity["velocity"] = json!(velocity);
    }
    game.spawn(&Value::of(&entity)).unwrap();
}

/// A kit may write the columns that hosts cannot. Its service adds to every number of one, for all the idlers.
struct Meddler;

impl Kit for Meddler {
    fn id(&self) -> &str {
        "meddler"
    }

    fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
        setup.service("meddler.add", |cx, (name, amount): (String, f64)| {
            let table = &mut cx[KIND];
            let mut numbers = vec![0.0; IDLERS * table.bytes(&name)?.0.width];
            table.read_numbers(&name, 0..IDLERS, &mut numbers);
            numbers.iter_mut().for_each(|number| *number += amount);
            table.write_numbers(&name, 0..IDLERS, &numbers);
            Ok(())
        });
        Ok(())
    }
}

/// One game that takes the shortcuts and one that does not.
struct Twins([Game; 2]);

impl Twins {
    fn settled(scene: &Json) -> Self {
        let load = || lockstride::loader().kit(Meddler).load_str(&scene.to_string()).unwrap();
        let mut twins = Self([load(), load()]);
        twins.0[0].set_threads(2).unwrap();
        twins.0[1].set_simd(Simd::Off);
        twins.run(20, "the start");
        twins
    }

    fn each(&mut self, change: impl FnMut(&mut Game)) {
        self.0.iter_mut().for_each(change);
    }

    #[track_caller]
    fn run(&mut self, ticks: usize, cause: &str) {
        for tick in 0..ticks {
            self.each(Game::step);
            let [fast, plain] = self.0.each_ref().map(|game| (game.hash(), game.hash_events(0)));
            assert_eq!(fast, plain, "{tick} ticks after {cause}");
        }
    }
}

/// The places of the idlers and their cameras.
fn places(game: &Game) -> Vec<[f64; 3]> {
    [&game[KIND][POSITION][..IDLERS], &game[KIND][CAMERA][..IDLERS]].concat()
}

#[test]
fn a_sleeper_wakes_for_input_a_write_a_zone_a_platform_or_an_edit() {
    for is_wooden in [false, true] {
        let mut twins = Twins::settled(&yard(json!({}), is_wooden));
        let start = twins.0[0].snapshot();
        let before = places(&twins.0[0]);
        let bodies = [3, 40, IDLERS - 1].map(|row| twins.0[0][KIND].entities()[row]);
        for (name, disturb) in DISTURBANCES.iter().filter(|(name, _)| is_wooden || !name.starts_with("wood")) {
            twins.each(|game| game.restore(&start).unwrap());
            twins.run(3, "a restore");
            assert_eq!(places(&twins.0[0]), before, "the idlers are not at rest");
            twins.each(|game| bodies.iter().for_each(|body| disturb(game, *body)));
            twins.run(12, name);
            assert_ne!(places(&twins.0[0]), before, "{name} has moved nothing");
        }
    }
}

#[test]
fn a_write_to_any_column_of_a_sleeper_is_seen() {
    let mut twins = Twins::settled(&yard(json!({}), false));
    let start = twins.0[0].snapshot();
    // The handles are the engine's.
    let columns = twins.0[0][KIND].layout().columns[1..].to_vec();
    for column in columns {
        twins.each(|game| game.restore(&start).unwrap());
        twins.run(2, "a restore");
        let amount = if matches!(column.scalar, Scalar::F32 | Scalar::F64) { 0.25 } else { 1.0 };
        twins.each(|game| _ = game.call("meddler.add", None, &[Value::of(&column.name), Value::of(&amount)]).unwrap());
        twins.run(3, &column.name);
    }
}

#[test]
fn sleepers_fall_if_a_restore_or_a_save_takes_away_their_piece() {
    let mut scene = yard(json!({}), false);
    scene["entities"][0] = json!({ "kind": "character", "count": 500, "position": [-9, 6, -9] });
    scene["entities"][2]["position"][1] = json!(5.9);
    let mut twins = Twins::settled(&scene);
    let start = twins.0[0].snapshot();
    let game = &mut twins.0[1];
    game.despawn(game.find("stage").unwrap()).unwrap();
    let (snapshot, save) = (game.snapshot(), game.save());
    for is_save in [false, true] {
        twins.each(|game| game.restore(&start).unwrap());
        twins.run(3, "a restore");
        twins.each(|game| if is_save { game.load_save(&save).unwrap() } else { game.restore(&snapshot).unwrap() });
        twins.run(3, "the loss of the piece");
        assert!(twins.0[0][KIND][POSITION][..500].iter().all(|feet| feet[1] < 5.99));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 40, ..Default::default()
    })]

    #[test]
    fn no_run_of_disturbances_tells_the_shortcuts_from_the_plain_step(
        crowd: bool,
        is_wooden: bool,
        slope_momentum in prop_oneof![Just(0.0), Just(0.5)],
        steps in vec((0..DISTURBANCES.len() + 2, 0..IDLERS, 1..12_usize), 10),
    ) {
        let mut twins = Twins::settled(&yard(json!({ "crowd": crowd, "slopeMomentum": slope_momentum }), is_wooden));
        let start = twins.0[0].snapshot();
        for (choice, row, ticks) in steps {
            let body = twins.0[0][KIND].entities()[row];
            let name = DISTURBANCES.get(choice).map_or("a restore or a despawn", |(name, _)| name);
            twins.each(|game| match DISTURBANCES.get(choice) {
                Some((_, disturb)) => disturb(game, body),
                None if choice == DISTURBANCES.len() => game.restore(&start).unwrap(),
                None => game.despawn(body).unwrap(),
            });
            twins.run(ticks, name);
        }
    }
}
