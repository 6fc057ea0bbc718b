use lockstride::levels::{Shape, Tile, TileMap};
use lockstride::physics::platformer::{FLAGS, GROUNDED, POSITION, VELOCITY};
use lockstride::{Game, Simd, Value};
use lockstride_scenes::outlines::Outline;
use lockstride_scenes::{Json, json};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

pub(crate) const SOLVERS: [&str; 2] = ["axis", "swept"];
pub(crate) const FLOOR: f64 = 10.0;

/// A level with shapes, and the rest of a game.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) rows: Vec<String>,
    pub(crate) origin: [i32; 2],
    pub(crate) shapes: Vec<(Outline, Tile)>,
    pub(crate) file: Json,
}

/// The player after a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State {
    pub(crate) x: f64,
    pub(crate) feet: f64,
    pub(crate) velocity: [f64; 2],
    pub(crate) flags: u32,
}

impl State {
    pub(crate) fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn is_grounded(&self) -> bool {
        self.is(GROUNDED)
    }
}

impl Scene {
    /// 40 columns, with these rows just above a floor at y = 10, and the player's left foot at a place.
    pub(crate) fn new(above: &[&str], [x, feet]: [f64; 2]) -> Self {
        let mut rows = vec![String::new(); 10 - above.len()];
        rows.extend(above.iter().map(|row| row.to_string()).chain(["#".repeat(40)]));
        let player = json!({ "name": "player", "kind": "platformer", "position": [x, feet - 0.9] });
        let file = json!({ "kits": [{ "id": "physics.platformer", "config": {} }], "entities": [player] });
        Self { rows, origin: [0; 2], shapes: Vec::new(), file }
    }

    pub(crate) fn polygon(mut self, tile: Tile, corners: &[[f64; 2]]) -> Self {
        self.shapes.push((Outline { corners: corners.into(), is_closed: true }, tile));
        self
    }

    pub(crate) fn line(mut self, tile: Tile, corners: &[[f64; 2]]) -> Self {
        self.shapes.push((Outline { corners: corners.into(), is_closed: false }, tile));
        self
    }

    pub(crate) fn block(self, tile: Tile, [left, top]: [f64; 2], [right, bottom]: [f64; 2]) -> Self {
        self.polygon(tile, &[[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    pub(crate) fn set(mut self, setting: &str, value: impl Into<Json>) -> Self {
        self.file["kits"][0]["config"][setting] = value.into();
        self
    }

    pub(crate) fn rate(mut self, rate: u32) -> Self {
        self.file["tickRate"] = rate.into();
        self
    }

    pub(crate) fn entity(mut self, entity: Json) -> Self {
        self.file["entities"].as_array_mut().unwrap().push(entity);
        self
    }

    pub(crate) fn map(&self) -> TileMap {
        let mut map = TileMap::from_rows(&self.rows, self.origin).unwrap();
        for (Outline { corners, is_closed }, tile) in &self.shapes {
            let shape = if *is_closed { Shape::polygon(corners.clone()) } else { Shape::polyline(corners.clone()) };
            map.add_shape(&shape.unwrap(), *tile).unwrap();
        }
        map
    }

    pub(crate) fn load(&self, simd: Simd) -> Game {
        let mut game = lockstride::loader().provide(self.map()).load_str(&self.file.to_string()).unwrap();
        game.set_threads(1).unwrap();
        game.set_simd(simd);
        game
    }

    /// For a scene that sets one.
    pub(crate) fn body_size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.file["kits"][0]["config"]["size"][axis].as_f64().unwrap())
    }

    /// All that is solid, glyphs and side walls too.
    pub(crate) fn solids(&self) -> Vec<Outline> {
        let [left, top] = self.origin.map(f64::from);
        let right = left + self.rows.iter().map(String::len).max().unwrap() as f64;
        let closed = |corners: Vec<[f64; 2]>| Outline { corners, is_closed: true };
        let walls = [[left - 1e3, left], [right, right + 1e3]]
            .map(|[a, b]| closed(vec![[a, -1e9], [b, -1e9], [b, 1e9], [a, 1e9]]));
        let mut solids = Vec::from(walls);
        for (y, row) in (0..).map(|n| top + f64::from(n)).zip(&self.rows) {
            for (x, glyph) in (0..).map(|n| left + f64::from(n)).zip(row.chars()) {
                let tops =
                    [("#\\", [x, y]), ("#/", [x + 1.0, y])].into_iter().filter(|(glyphs, _)| glyphs.contains(glyph));
                let corners: Vec<_> =
                    tops.map(|(_, corner)| corner).chain([[x + 1.0, y + 1.0], [x, y + 1.0]]).collect();
                solids.extend((corners.len() > 2).then(|| closed(corners)));
            }
        }
        solids.extend(self.shapes.iter().filter(|(_, tile)| *tile == Tile::Solid).map(|(outline, _)| outline.clone()));
        solids
    }

    /// The player's states, with each `(tick, action, value)` applied before that tick. It must never be in a solid.
    #[track_caller]
    pub(crate) fn play(&self, ticks: usize, script: &[(usize, &str, f32)]) -> Vec<State> {
        self.play_and_listen(ticks, script).0
    }

    /// The same, with the topics of the events.
    #[track_caller]
    pub(crate) fn play_and_listen(&self, ticks: usize, script: &[(usize, &str, f32)]) -> (Vec<State>, Vec<String>) {
        let mut game = self.load(Simd::Auto);
        let solids = self.solids();
        let player = game.find("player").unwrap();
        let mut states = Vec::new();
        let mut topics = Vec::new();
        for tick in 0..ticks {
            for (_, action, value) in script.iter().filter(|line| line.0 == tick) {
                game.set_action(player, action, *value).unwrap();
            }
            game.step();
            topics.extend(game.events().map(|event| event.topic().to_owned()));
            let [x, y] = game.get(player, POSITION).unwrap();
            assert!(
                !solids.iter().any(|solid| solid.cuts([x, y], [0.7, 0.9], 1e-7)),
                "in a solid at {x}, {y} in tick {tick}"
            );
            let velocity = game.get(player, VELOCITY).unwrap();
            let flags = game.get(player, FLAGS).unwrap();
            states.push(State { x, feet: y + 0.9, velocity, flags });
        }
        (states, topics)
    }

    #[track_caller]
    pub(crate) fn end(&self, ticks: usize, script: &[(usize, &str, f32)]) -> State {
        self.play(ticks, script)[ticks - 1]
    }
}

pub(crate) const RIGHT: &[(usize, &str, f32)] = &[(0, "move_x", 1.0)];
pub(crate) const LEFT: &[(usize, &str, f32)] = &[(0, "move_x", -1.0)];

#[track_caller]
pub(crate) fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?} is not {wanted:?}");
}

#[track_caller]
pub(crate) fn call(game: &mut Game, service: &str, args: Json) -> Json {
    json!(game.call(service, None, Value::of(&args).as_list().unwrap()).unwrap())
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let number = |name| std::env::var(name).ok().and_then(|text| text.parse().ok());
    let cases = number("CASES").unwrap_or(cases);
    let seed = number("SEED").unwrap_or(1);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(seed.into()), failure_persistence: None, ..Default::default() }
}
