//! The story that every host plays, in plain Rust. hosts/story/README.md describes it.

#[path = "../hosts/story/chapters.rs"]
mod chapters;

use std::ops::ControlFlow;

use lockstride::modes::character::{KIND, POSITION};
use lockstride::search::{Settings, solve};
use lockstride::{Entity, Error, Game, Value, Verdict, World};

#[test]
fn the_story_ends_on_its_hash() -> Result<(), Error> {
    let mut game = lockstride::loader().load("hosts/story/game.json")?;
    game.register("movementModes", &include_str!("../hosts/story/jetpack.json").parse()?)?;
    game.tap_json("character.mode", "no_fly", 0.0, |question| match question.payload().at("to").as_str() {
        Some("fly") => Verdict::cancel("indoors"),
        _ => Verdict::Pass,
    })?;
    (0..10).for_each(|_| game.step());

    let player = game.find("player")?;
    assert!(game.call("character.control.setMode", Some(player), &["fly".into()])?.is_null());
    let entered = game.call("character.control.setMode", Some(player), &["jetpack".into(), "pickup".into()])?;
    assert_eq!(entered.as_str(), Some("jetpack"));
    game.set_action(player, "jump", 1.0)?;
    game.set_action(player, "move_x", 1.0)?;
    game.step();
    let change = game.events().find(|event| event.topic() == "character.mode").map(|event| event.payload());
    assert_eq!(change.unwrap_or_default().at("to"), &Value::from("jetpack"));

    (0..59).for_each(|_| game.step());
    let [x, y, _] = game.column(KIND, POSITION)?[0];
    assert!(x > 3.0 && y > 3.0);
    assert_eq!(format!("{:016x}", game.hash()), include_str!("../hosts/story/hash.txt").trim());
    Ok(())
}

#[test]
fn its_chapters_hold() {
    chapters::play::<Plain>("hosts/story");
}

struct Plain {
    game: Game,
    path: String,
    mods: Vec<String>,
}

impl chapters::Host for Plain {
    fn load(path: &str, mods: &[&str]) -> Result<Self, Error> {
        let game = lockstride::loader().load_with_mods(path, mods)?;
        Ok(Self { game, path: path.into(), mods: mods.iter().map(ToString::to_string).collect() })
    }

    fn look<T>(&self, look: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        look(&self.game)
    }

    fn hold(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        self.game.set_action(entity, action, value)
    }

    fn step(&mut self) -> Vec<chapters::Heard> {
        self.game.step();
        self.game.events().map(|event| (event.topic(), event.entity(), event.payload())).collect()
    }

    fn call(&mut self, entity: Entity, service: &str, args: &[Value]) -> Result<Value, Error> {
        self.game.call(service, Some(entity), args)
    }

    fn write(&mut self, entity: Entity, column: &str, numbers: &[f64]) -> Result<(), Error> {
        self.game.set_numbers(entity, column, numbers)
    }

    fn solve(&mut self) -> Result<Option<u64>, Error> {
        let load = || {
            let mut copy = lockstride::loader().load_with_mods(&self.path, &self.mods)?;
            copy.load_save(&self.game.save()).map(|()| copy)
        };
        Ok(solve(load, &Settings::default(), |_| ControlFlow::Continue(()))?.route.map(|route| route.ticks))
    }

    fn hash(&self) -> u64 {
        self.game.hash()
    }
}

#[test]
fn a_tap_in_another_language_answers_as_a_rule_does() {
    let read = |json: &str| Verdict::from_json(&json.parse().unwrap());
    assert_eq!(["null", "{}", r#"{"cancel": false}"#].map(read), [Verdict::Pass, Verdict::Pass, Verdict::Pass]);
    assert_eq!(read(r#"{"cancel": true, "reason": "indoors"}"#), Verdict::cancel("indoors"));
    assert_eq!(read(r#"{"set": {"to": "fly"}}"#), Verdict::Set(r#"{"to": "fly"}"#.parse().unwrap()));
    for wrong in ["false", r#"{"cancle": true}"#, r#"{"cancel": 1}"#] {
        assert_eq!(read(wrong), Verdict::Set(Value::default()));
    }
}
