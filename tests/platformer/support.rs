use lockstride::levels::Tile;
use lockstride::modes::Modes;
use lockstride::modes::events::ModeChanged;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{EMBEDDED, FLAGS, KIND, MODE, POSITION, VELOCITY, size_of};
use lockstride::{Entity, Game, Simd, Value};
use lockstride_scenes::platformer::{drawn, player};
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

/// Plays a scene with the scalar step and at every vector width, the narrowest with restores on the way. `meddle` gets each
/// game before each step. Returns all the flags that any body has had.
#[track_caller]
pub(crate) fn assert_same_on_every_path(scene: &Json, ticks: usize, meddle: impl Fn(&mut Game)) -> u32 {
    let mut games = [Simd::Off, Simd::UpTo128, Simd::UpTo256, Simd::Auto].map(|simd| {
        let mut game = load(scene);
        game.set_simd(simd);
        game
    });
    let mut flags = 0;
    for tick in 0..ticks {
        if tick % 7 == 0 {
            let snapshot = games[0].snapshot();
            // So that the restore has an edit or a write to undo.
            meddle(&mut games[1]);
            games[1].step();
            games[1].restore(&snapshot).unwrap();
        }
        let hashes = games.each_mut().map(|game| {
            meddle(game);
            game.step();
            (game.hash(), game.hash_events(0))
        });
        let differences = |other: &Game| games[0].diff(&games[0].snapshot(), &other.snapshot());
        assert_eq!(hashes, [hashes[0]; 4], "tick {tick}: {:?}", games.each_ref().map(differences));
        assert_sound(&games[0]);
        flags = games[0][KIND][FLAGS].iter().fold(flags, |all, flags| all | flags);
    }
    flags
}

/// All numbers are finite, and no body is in a solid tile or shape unless it says so.
#[track_caller]
pub(crate) fn assert_sound(game: &Game) {
    let grid = game.resource::<TileGrid>();
    for &body in game[KIND].entities() {
        let state = State::of(game, body);
        let [width, height] = size_of(game, body).unwrap();
        assert!([state.x, state.y].iter().chain(&state.velocity).all(|number| number.is_finite()), "{state:?}");
        let cells = |start: f64, size: f64| (start + 1e-9).floor() as i32..=(start + size - 1e-9).floor() as i32;
        let is_in_tile =
            cells(state.x, width).any(|x| cells(state.y, height).any(|y| grid.parts(x, y).0 == Tile::Solid));
        // A body that rests on a shape may be a rounding deep in it.
        let skin = if state.is(EMBEDDED) { 0.0 } else { 1e-6 };
        let inner = [width, height].map(|side| side - 2.0 * skin);
        let is_in_solid = grid.overlap([state.x + skin, state.y + skin], inner, &[Tile::Solid]).next().is_some();
        assert_eq!(is_in_tile || is_in_solid, state.is(EMBEDDED), "after tick {}: {state:?}", game.tick());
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

/// The y of a default body on the floor of a [`hall`].
pub(crate) const FLOOR: f64 = 38.1;

/// A room of 80 x 40 tiles with a floor, the glyphs that `glyph` gives, and the player.
pub(crate) fn hall(start: [f64; 2], glyph: impl Fn(usize, usize) -> char) -> Json {
    drawn([80, 40], |x, y| if y == 39 && glyph(x, y) == '.' { '#' } else { glyph(x, y) }, &[player(start)])
}

pub(crate) fn bare(_: usize, _: usize) -> char {
    '.'
}

/// The scene with these entries in a registry.
pub(crate) fn with_data(mut scene: Json, registry: &str, entries: Json) -> Json {
    scene["data"][registry] = entries;
    scene
}

/// A game that is played step by step, and whose every step must come out the same after a save and a load.
pub(crate) struct Trial {
    pub(crate) game: Game,
    twin: Game,
    pub(crate) player: Entity,
    /// The player after each step.
    pub(crate) states: Vec<State>,
    /// Each event as its topic, and for a change of mode also where to and why.
    pub(crate) events: Vec<String>,
}

impl Trial {
    #[track_caller]
    pub(crate) fn new(scene: &Json) -> Self {
        let game = load(scene);
        Self { player: game.find("player").unwrap(), game, twin: load(scene), states: Vec::new(), events: Vec::new() }
    }

    pub(crate) fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.player, action, value).unwrap();
        self
    }

    /// Holds a button for one step.
    pub(crate) fn tap(&mut self, button: &str) -> &mut Self {
        self.hold(button, 1.0).run(1).hold(button, 0.0)
    }

    #[track_caller]
    pub(crate) fn control(&mut self, method: &str, args: Json) -> Json {
        call(&mut self.game, &format!("character.control.{method}"), args)
    }

    #[track_caller]
    pub(crate) fn run(&mut self, ticks: usize) -> &mut Self {
        self.twin.load_save(&self.game.save()).unwrap();
        for _ in 0..ticks {
            self.game.step();
            self.twin.step();
            assert_eq!(self.game.hash(), self.twin.hash(), "a save changed tick {}", self.game.tick());
            assert_sound(&self.game);
            self.states.push(self.now());
            for event in self.game.events() {
                let text = |name| self.game.text(name).unwrap();
                self.events.push(match event.get::<ModeChanged>() {
                    Some(change) => format!("{} {}", text(change.to), text(change.reason)),
                    None => event.topic().to_owned(),
                });
            }
        }
        self
    }

    pub(crate) fn now(&self) -> State {
        State::of(&self.game, self.player)
    }

    pub(crate) fn mode(&self) -> &str {
        &self.game.resource::<Modes>().get(self.game.get(self.player, MODE).unwrap()).unwrap().id
    }

    /// Each as where to and why.
    pub(crate) fn changes(&self) -> Vec<&str> {
        self.events.iter().map(String::as_str).filter(|event| event.contains(' ')).collect()
    }

    pub(crate) fn count(&self, topic: &str) -> usize {
        self.events.iter().filter(|event| *event == topic).count()
    }

    /// How far the player has been above the floor of a [`hall`].
    pub(crate) fn height(&self) -> f64 {
        self.states.iter().map(|state| FLOOR - state.y).max_by(f64::total_cmp).unwrap()
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
pub(crate) fn refusal(scene: &Json) -> String {
    lockstride::loader().load_str(&scene.to_string()).unwrap_err().to_string()
}
