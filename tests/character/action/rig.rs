//! A game with a player, whose every tick is checked against a second game restored to the tick before.

use lockstride::modes::character::{EMBEDDED, GROUNDED, HEIGHT, POSITION, UP};
use lockstride::modes::control;
use lockstride::{Cell, Column, Entity, Error, Game, Simd, Value};
use lockstride_scenes::checker::Capsule;
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{Json, json, load};

pub(super) fn block(min: [f64; 3], max: [f64; 3]) -> Json {
    json!({ "min": min, "max": max })
}

pub(super) fn floor() -> Json {
    block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])
}

/// A floor, and twenty steps of 18 by 28 cm from the origin toward +x, with a landing.
pub(super) fn stairs() -> Vec<Json> {
    let step = |step: i32| block([0.28 * f64::from(step), 0.0, -5.0], [20.0, 0.18 * f64::from(step + 1), 5.0]);
    (0..20).map(step).chain([floor()]).collect()
}

/// An object with more keys.
pub(super) fn with(base: Json, more: Json) -> Json {
    json!(Value::of(&base).merged(&Value::of(&more)))
}

/// A first-person game. `player` has its further keys.
pub(super) fn space(boxes: &[Json], feet: [f64; 3], player: Json, others: &[Json]) -> Json {
    let player = with(json!({ "name": "player", "kind": "character", "position": feet }), player);
    json!({
        "kits": [{ "id": "character.first_person" }],
        "level": { "boxes": boxes },
        "entities": Vec::from_iter([&player].into_iter().chain(others)),
    })
}

#[track_caller]
pub(super) fn assert_refused(scene: &Json, words: &[&str]) {
    let message = lockstride::loader().load_str(&scene.to_string()).expect_err("it loads").to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message} lacks one of {words:?}");
}

#[track_caller]
pub(super) fn assert_close(found: impl Into<Vector>, wanted: impl Into<Vector>, tolerance: f64) {
    let [found, wanted] = [found.into(), wanted.into()];
    assert!((found - wanted).length() <= tolerance, "{found:?} is not within {tolerance} of {wanted:?}");
}

pub(super) struct Rig {
    pub(super) game: Game,
    pub(super) player: Entity,
    /// The topics of all the events so far.
    pub(super) topics: Vec<String>,
    twin: Game,
}

impl Rig {
    pub(super) fn new(scene: &Json) -> Self {
        let [game, mut twin] = [(); 2].map(|()| load(scene));
        twin.set_simd(Simd::Off);
        Self { player: game.find("player").unwrap(), game, twin, topics: Vec::new() }
    }

    pub(super) fn hold(&mut self, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.player, action, value).unwrap();
        self
    }

    pub(super) fn try_call(&mut self, service: &str, args: Json) -> Result<Json, Error> {
        Ok(json!(self.game.call(service, None, Value::of(&args).as_list().unwrap())?))
    }

    #[track_caller]
    pub(super) fn call(&mut self, service: &str, args: Json) -> Json {
        self.try_call(service, args).unwrap()
    }

    /// It leaves the player outside everything. Now and then the twin gets its state by way of a save.
    #[track_caller]
    pub(super) fn tick(&mut self) {
        if self.game.tick() % 50 == 7 {
            self.twin.load_save(&self.game.save()).unwrap();
        } else {
            self.twin.restore(&self.game.snapshot()).unwrap();
        }
        self.game.step();
        self.twin.step();
        assert_eq!(self.game.hash(), self.twin.hash(), "a restore changed tick {}", self.game.tick());
        assert_eq!(self.get(EMBEDDED), 0, "embedded at {:?} in tick {}", self.feet(), self.game.tick());
        self.topics.extend(self.game.events().map(|event| event.topic().to_owned()));
    }

    /// What `read` gives after each of so many ticks.
    #[track_caller]
    pub(super) fn record<T>(&mut self, ticks: usize, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut all = Vec::new();
        for _ in 0..ticks {
            self.tick();
            all.push(read(self));
        }
        all
    }

    /// The feet after so many ticks.
    #[track_caller]
    pub(super) fn after(&mut self, ticks: usize) -> Vector {
        self.record(ticks, |_| ());
        self.feet()
    }

    pub(super) fn get<T: Cell>(&self, column: Column<T>) -> T {
        self.game.get(self.player, column).unwrap()
    }

    pub(super) fn feet(&self) -> Vector {
        self.get(POSITION).into()
    }

    pub(super) fn up(&self) -> Vector {
        self.get(UP).map(f64::from).into()
    }

    pub(super) fn is_grounded(&self) -> bool {
        self.get(GROUNDED) != 0
    }

    pub(super) fn capsule(&self) -> Capsule {
        let radius = control::size(&self.game, self.player).unwrap().radius;
        Capsule { feet: self.feet(), up: self.up().unit(), radius, height: self.get(HEIGHT).into() }
    }

    pub(super) fn mode(&mut self) -> String {
        self.call("character.control.mode", json!([])).as_str().unwrap().into()
    }

    pub(super) fn count(&self, topic: &str) -> usize {
        self.topics.iter().filter(|it| *it == topic).count()
    }
}
