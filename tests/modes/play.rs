//! A player on a floor, and a log of what happens to it.

use lockstride::modes::character::{AIR_JUMPS, POSITION, VELOCITY};
use lockstride::{Entity, Error, Game, Value};
pub(crate) use lockstride_scenes::{Json, json};

/// A game with some presets enabled, and a player so high over a floor at y = 0.
pub(crate) fn scene(enabled: &[&str], height: f64) -> Json {
    let modes = Json::from_iter(enabled.iter().map(|id| (*id, json!({ "enabled": true }))));
    json!({
        "kits": [{ "id": "character.third_person", "config": { "modes": modes } }],
        "level": { "boxes": [{ "min": [-100, -1, -100], "max": [100, 0, 100] }] },
        "entities": [{ "name": "player", "kind": "character", "position": [0, height, 0] }],
        "data": { "movementModes": [], "zones": [] },
        "hooks": [],
    })
}

pub(crate) trait Scene {
    fn mode(self, mode: Json) -> Self;
    fn zone(self, zone: Json) -> Self;
    fn block(self, min: [f64; 3], max: [f64; 3]) -> Self;
    /// Adds a rule of the hook `character.mode`.
    fn rule(self, id: &str, rule: Json) -> Self;
    fn rate(self, tick_rate: usize) -> Self;
    /// Makes the floor of a material with these settings.
    fn floor(self, material: Json) -> Self;
    /// Gives characters the column `pack.fuel@1`, which is full at 100.
    fn fuel(self, scalar: &str) -> Self;
    fn play(self) -> Play;
}

impl Scene for Json {
    fn mode(self, mode: Json) -> Self {
        push(self, "/data/movementModes", mode)
    }

    fn zone(self, zone: Json) -> Self {
        push(self, "/data/zones", zone)
    }

    fn block(self, min: [f64; 3], max: [f64; 3]) -> Self {
        push(self, "/level/boxes", json!({ "min": min, "max": max }))
    }

    fn rule(self, id: &str, mut rule: Json) -> Self {
        rule["id"] = id.into();
        rule["hook"] = "character.mode".into();
        push(self, "/hooks", rule)
    }

    fn rate(mut self, tick_rate: usize) -> Self {
        self["tickRate"] = tick_rate.into();
        self
    }

    fn floor(mut self, mut material: Json) -> Self {
        material["id"] = "floor".into();
        self["data"]["materials"] = json!([material]);
        self["level"]["boxes"][0]["material"] = "floor".into();
        self
    }

    fn fuel(mut self, scalar: &str) -> Self {
        let column =
            json!({ "name": "pack.fuel@1", "kind": "character", "type": scalar, "default": 100, "range": [0, 100] });
        self["schema"] = json!({ "columns": [column] });
        self
    }

    fn play(self) -> Play {
        Play::new(lockstride_scenes::load(&self))
    }
}

fn push(mut scene: Json, list: &str, item: Json) -> Json {
    scene.pointer_mut(list).unwrap().as_array_mut().unwrap().push(item);
    scene
}

pub(crate) fn cuboid(id: &str, center: [f64; 3], size: [f64; 3], tag: &str) -> Json {
    json!({ "id": id, "shape": "box", "center": center, "size": size, "tags": [tag] })
}

/// Water from the floor up to y = 10.
pub(crate) fn pool() -> Json {
    cuboid("pool", [0.0, 5.0, 0.0], [40.0, 10.0, 40.0], "water")
}

pub(crate) fn value(json: &Json) -> Value {
    json.to_string().parse().unwrap()
}

fn plain(value: &Value) -> Json {
    serde_json::from_str(&value.to_string()).unwrap()
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

pub(crate) struct Play {
    pub(crate) game: Game,
    pub(crate) player: Entity,
    log: Vec<(&'static str, Json)>,
}

impl Play {
    pub(crate) fn new(game: Game) -> Self {
        Self { player: game.find("player").unwrap(), game, log: Vec::new() }
    }

    pub(crate) fn run(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            self.game.step();
            self.log.extend(self.game.events().map(|event| (event.topic(), plain(&event.payload()))));
        }
        self
    }

    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&mut Self) -> bool) -> &mut Self {
        assert!((0..2000).any(|_| is_done(self.run(1))), "it never happened");
        self
    }

    pub(crate) fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.player, action, value).unwrap();
        self
    }

    /// A tick with a button down, and one with it up.
    pub(crate) fn press(&mut self, button: &str) -> &mut Self {
        self.hold(button, 1.0).run(1).hold(button, 0.0).run(1)
    }

    pub(crate) fn register(&mut self, registry: &str, entry: Json) -> &mut Self {
        self.game.register(registry, &value(&entry)).unwrap();
        self
    }

    pub(crate) fn try_call(&mut self, method: &str, args: Json) -> Result<Json, Error> {
        let answer = self.game.call(&format!("character.control.{method}"), None, value(&args).as_list().unwrap())?;
        Ok(plain(&answer))
    }

    #[track_caller]
    pub(crate) fn call(&mut self, method: &str, args: Json) -> Json {
        self.try_call(method, args).unwrap()
    }

    pub(crate) fn set_mode(&mut self, id: &str) -> Json {
        self.call("setMode", json!([id]))
    }

    pub(crate) fn mode(&mut self) -> Json {
        self.call("mode", json!([]))
    }

    pub(crate) fn feet(&self) -> [f64; 3] {
        self.game.get(self.player, POSITION).unwrap()
    }

    pub(crate) fn air_jumps(&self) -> u8 {
        self.game.get(self.player, AIR_JUMPS).unwrap()
    }

    pub(crate) fn fuel(&self) -> f64 {
        let mut amount = [0.0];
        self.game["character"].read_numbers("pack.fuel@1", 0..1, &mut amount);
        amount[0]
    }

    pub(crate) fn velocity(&self) -> [f64; 3] {
        self.game.get(self.player, VELOCITY).unwrap()
    }

    /// How far it goes in so many ticks.
    pub(crate) fn travel(&mut self, ticks: usize) -> [f64; 3] {
        let from = self.feet();
        let to = self.run(ticks).feet();
        [0, 1, 2].map(|axis| to[axis] - from[axis])
    }

    /// The greatest height of its feet in so many ticks.
    pub(crate) fn apex(&mut self, ticks: usize) -> f64 {
        (0..ticks).map(|_| self.run(1).feet()[1]).fold(f64::MIN, lockstride::math::max)
    }

    /// Adds a layered move, whose id is its `mix`.
    pub(crate) fn shove(&mut self, mix: &str, velocity: [f64; 3], duration: f64) -> &mut Self {
        self.call("addMove", json!([{ "id": mix, "mix": mix, "velocity": velocity, "duration": duration }]));
        self
    }

    pub(crate) fn events(&self, topic: &str) -> Vec<Json> {
        self.log.iter().filter(|(of, _)| *of == topic).map(|(_, payload)| payload.clone()).collect()
    }

    /// Each change of mode so far, as `to reason`.
    pub(crate) fn changes(&self) -> Vec<String> {
        self.events("character.mode").iter().map(|it| format!("{} {}", text(&it["to"]), text(&it["reason"]))).collect()
    }

    /// Each zone event so far, as `+id` or `-id`.
    pub(crate) fn crossings(&self) -> Vec<String> {
        let show = |it: &Json| format!("{}{}", if it["entered"] == true { '+' } else { '-' }, text(&it["zone"]));
        self.events("character.zone").iter().map(show).collect()
    }
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}
