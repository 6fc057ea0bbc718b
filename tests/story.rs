//! The story that every host plays, in plain Rust. Each must end on the hash in hosts/story/hash.txt.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::{Error, Value, Verdict};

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
fn a_tap_in_another_language_answers_as_a_rule_does() {
    let read = |json: &str| Verdict::from_json(&json.parse().unwrap());
    assert_eq!(["null", "{}", r#"{"cancel": false}"#].map(read), [Verdict::Pass, Verdict::Pass, Verdict::Pass]);
    assert_eq!(read(r#"{"cancel": true, "reason": "indoors"}"#), Verdict::cancel("indoors"));
    assert_eq!(read(r#"{"set": {"to": "fly"}}"#), Verdict::Set(r#"{"to": "fly"}"#.parse().unwrap()));
    for wrong in ["false", r#"{"cancle": true}"#, r#"{"cancel": 1}"#] {
        assert_eq!(read(wrong), Verdict::Set(Value::default()));
    }
}
