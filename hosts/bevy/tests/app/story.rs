//! The story that every host plays.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::{Error, Value, Verdict};
use lockstride_bevy::Mirror;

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
