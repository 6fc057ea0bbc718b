//! The story that every host plays.

use std::ops::ControlFlow;

use lockstride::modes::character::{KIND, POSITION};
use lockstride::search::{Settings, solve};
use lockstride::{Entity, Error, Value, Verdict, World};
use lockstride_bevy::{Mirror, Simulation};

use crate::chapters;
use crate::rig::{CHARACTER, Rig, json};

#[test]
fn the_story_ends_on_its_hash() -> Result<(), Error> {
    let mut rig = Rig::new(CHARACTER, &[Mirror::characters()]);
    let game = rig.game_mut();
    game.register("movementModes", &json(include_str!("../../../story/jetpack.json")))?;
    game.tap_json("character.mode", "no_fly", 0.0, |question| match question.payload().at("to").as_str() {
        Some("fly") => Verdict::cancel("indoors"),
        _ => Verdict::Pass,
    })?;
    game.watch("character.mode")?;
    rig.ticks(10.0);

    let player = rig.find("player");
    assert!(rig.call("player", "character.control.setMode", r#"["fly"]"#).is_null());
    assert_eq!(rig.call("player", "character.control.setMode", r#"["jetpack", "pickup"]"#), "jetpack".into());
    rig.game_mut().set_action(player, "jump", 1.0)?;
    rig.game_mut().set_action(player, "move_x", 1.0)?;
    rig.ticks(1.0);
    let [change] = rig.heard::<Value>() else { panic!("there should be one event") };
    assert_eq!((change.topic, change.payload.at("to").as_str()), ("character.mode", Some("jetpack")));
    assert_eq!((change.entity, change.twin, change.tick), (player, Some(rig.twin("player")), 11));

    (0..59).for_each(|_| rig.ticks(1.0));
    let [x, y, _] = rig.game().column(KIND, POSITION)?[0];
    assert!(x > 3.0 && y > 3.0);
    assert_eq!(format!("{:016x}", rig.game().hash()), include_str!("../../../story/hash.txt").trim());
    Ok(())
}

#[test]
fn its_chapters_hold() {
    chapters::play::<Player>("../story");
}

/// Steps by Bevy's frames, and hears events as its messages.
struct Player {
    rig: Rig,
    path: String,
    mods: Vec<String>,
}

impl chapters::Host for Player {
    fn load(path: &str, mods: &[&str]) -> Result<Self, Error> {
        let mut simulation = Simulation::new(lockstride::loader().load_with_mods(path, mods)?);
        simulation.watch("*")?;
        Ok(Self { rig: Rig::with(simulation), path: path.into(), mods: mods.iter().map(ToString::to_string).collect() })
    }

    fn look<T>(&self, look: impl FnOnce(&World) -> Result<T, Error>) -> Result<T, Error> {
        look(self.rig.game())
    }

    fn hold(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        self.rig.game_mut().set_action(entity, action, value)
    }

    fn step(&mut self) -> Vec<chapters::Heard> {
        let earlier = self.rig.heard::<Value>().len();
        self.rig.ticks(1.0);
        let heard = self.rig.heard::<Value>()[earlier..].iter();
        heard.map(|event| (event.topic, event.entity, event.payload.clone())).collect()
    }

    fn call(&mut self, entity: Entity, service: &str, args: &[Value]) -> Result<Value, Error> {
        self.rig.game_mut().call(service, Some(entity), args)
    }

    fn write(&mut self, entity: Entity, column: &str, numbers: &[f64]) -> Result<(), Error> {
        self.rig.game_mut().set_numbers(entity, column, numbers)
    }

    fn solve(&mut self) -> Result<Option<u64>, Error> {
        let load = || {
            let mut copy = lockstride::loader().load_with_mods(&self.path, &self.mods)?;
            copy.load_save(&self.rig.game().save()).map(|()| copy)
        };
        Ok(solve(load, &Settings::default(), |_| ControlFlow::Continue(()))?.route.map(|route| route.ticks))
    }

    fn hash(&self) -> u64 {
        self.rig.game().hash()
    }
}
