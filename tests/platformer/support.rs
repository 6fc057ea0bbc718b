use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{EMBEDDED, FLAGS, KIND, POSITION, VELOCITY, size_of};
use lockstride::{Entity, Game, Value};
use lockstride_scenes::{Json, json, load};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub(crate) const BODY: [f64; 2] = [0.7, 0.9];

/// The player after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) velocity: [f64; 2],
    pub(crate) flags: u32,
}

impl State {
    pub(crate) fn of(game: &Game, body: Entity) -> Self {
        let [x, y] = game.get(body, POSITION).unwrap();
        Self { x, y, velocity: game.get(body, VELOCITY).unwrap(), flags: game.get(body, FLAGS).unwrap() }
    }

    pub(crate) fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    #[track_caller]
    pub(crate) fn assert_at(&self, [x, y]: [f64; 2]) {
        assert!((self.x - x).abs() < 1e-6 && (self.y - y).abs() < 1e-6, "{self:?} is not at ({x}, {y})");
    }
}

/// The player's states, with each `(tick, action, value)` applied before that tick. Every tick must leave all bodies
/// sound, and must come out the same in a second game restored to the tick before. A scene that names no solver must
/// come out the same with both.
#[track_caller]
pub(crate) fn play(scene: &Json, ticks: usize, script: &[(usize, &str, f32)]) -> Vec<State> {
    if scene["kits"][0]["config"]["solver"].is_null() {
        let [axis, swept] = each_solver(scene.clone());
        let axis = play(&axis, ticks, script);
        let swept = play(&swept, ticks, script);
        assert_eq!(axis.iter().zip(&swept).enumerate().find(|(_, (a, b))| a != b), None, "the solvers differ");
        return axis;
    }
    let mut game = load(scene);
    let mut twin = load(scene);
    let player = game.find("player").unwrap();
    let mut states = Vec::new();
    for tick in 0..ticks {
        for (_, action, value) in script.iter().filter(|line| line.0 == tick) {
            game.set_action(player, action, *value).unwrap();
        }
        twin.restore(&game.snapshot()).unwrap();
        game.step();
        twin.step();
        assert_eq!(game.hash(), twin.hash(), "a restore changed tick {tick}");
        twin.step();
        assert_sound(&game);
        states.push(State::of(&game, player));
    }
    states
}

#[track_caller]
pub(crate) fn end_of(scene: &Json, ticks: usize, script: &[(usize, &str, f32)]) -> State {
    play(scene, ticks, script)[ticks - 1]
}

/// All numbers are finite, and no body is in a solid tile unless it says so.
#[track_caller]
pub(crate) fn assert_sound(game: &Game) {
    let grid = game.resource::<TileGrid>();
    for &body in game[KIND].entities() {
        let state = State::of(game, body);
        let [width, height] = size_of(game, body).unwrap();
        assert!([state.x, state.y].iter().chain(&state.velocity).all(|number| number.is_finite()), "{state:?}");
        let cells = |start: f64, size: f64| (start + 1e-9).floor() as i32..=(start + size - 1e-9).floor() as i32;
        let is_in_tile = cells(state.x, width).any(|x| cells(state.y, height).any(|y| grid.tile(x, y) == Tile::Solid));
        assert_eq!(is_in_tile, state.is(EMBEDDED), "after tick {}: {state:?}", game.tick());
    }
}

/// The scene with one more top-level key.
pub(crate) fn with(mut scene: Json, key: &str, value: impl Into<Json>) -> Json {
    scene[key] = value.into();
    scene
}

pub(crate) fn tuned(mut scene: Json, config: Json) -> Json {
    scene["kits"][0]["config"] = config;
    scene
}

pub(crate) fn nothing(_: usize, _: usize) -> bool {
    false
}

pub(crate) fn each_solver(scene: Json) -> [Json; 2] {
    ["axis", "swept"].map(|solver| {
        let mut scene = scene.clone();
        scene["kits"][0]["config"]["solver"] = json!(solver);
        scene
    })
}

#[track_caller]
pub(crate) fn call(game: &mut Game, service: &str, args: Json) -> Json {
    json!(game.call(service, None, Value::of(&args).as_list().unwrap()).unwrap())
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
