//! The example course.

use lockstride::Value;
use lockstride::schema::{Instruction, read_script};
use lockstride_scenes::athletes::MOVES;
use lockstride_scenes::example;

use crate::play::{Play, json};

fn play(without: Option<&str>) -> Play {
    let script = read_script(&lockstride::loader().source(example("parkour.script.jsonl").as_ref()).unwrap()).unwrap();
    let mut play = Play::new(lockstride::loader().load(example("parkour.game.json")).unwrap());
    if let Some(id) = without {
        play.game.register("movementModes", &Value::of(&json!({ "id": id, "enabled": false }))).unwrap();
    }
    for line in &script {
        play.run((line.tick - play.game.tick()) as usize);
        let Instruction::Input(actions) = &line.instruction else { panic!("the script has only input") };
        actions.iter().for_each(|(name, value)| _ = play.hold(name, *value));
    }
    play.run(60);
    play
}

#[test]
fn its_script_reaches_the_goal_and_not_with_any_move_off() {
    let whole = play(None);
    assert!(whole.crossings().contains(&"+goal".into()) && whole.entered().last().unwrap() == "walk");
    for id in MOVES {
        assert!(whole.entered().contains(&id.into()), "{id}");
        assert!(!play(Some(id)).crossings().contains(&"+goal".into()), "{id}");
    }
}
