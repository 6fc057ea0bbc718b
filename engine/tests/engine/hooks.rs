use lockstride_engine::{Entity, Error, Game, HookFault, Name, Setup, Value, Verdict, World, record};

use crate::toy::{BALL, GRIP, Landed};
use crate::{balls, error, json, refused, try_load};

record! {
    struct Change = "test.change" { to: Name, speed: f64, by: Entity, trail: u64 }
    struct Impostor = "test.change" { numbers: [f64; 4] }
}

/// A kit with a hook, a condition, and a service that asks the hook and tells the outcome.
fn asker(setup: &mut Setup) {
    setup.hook::<Change>(&["to", "speed", "trail"]);
    setup.condition("afterTick", |_, value| {
        let tick: u64 = value.read()?;
        Ok(move |world: &World, _| world.tick() > tick)
    });
    setup.entity_service("ask", BALL, |cx, ball, (to, speed): (String, f64)| {
        let question = Change { to: cx.intern(&to), speed, by: ball, trail: 0 };
        let answer = cx.ask(ball, question);
        let text = |name| cx.text(name).unwrap();
        Ok(match answer {
            Ok(change) => format!("{} {} {}", text(change.to), change.speed, change.trail),
            Err(refusal) => format!("refused by {}: {}", text(refusal.by), text(refusal.reason)),
        })
    });
}

fn hooks(rules: &[&str]) -> String {
    let rules: Vec<_> = rules.iter().map(|keys| format!(r#"{{"hook": "test.change", {keys}}}"#)).collect();
    format!(r#""hooks": [{}]"#, rules.join(","))
}

fn try_rules(rules: &[&str]) -> Result<Game, Error> {
    try_load(&format!("{}, {}", balls(1), hooks(rules)), &[], asker)
}

fn ask_about(game: &mut Game, ball: Option<Entity>, to: &str, speed: f64) -> String {
    game.call("ask", ball, &[to.into(), speed.into()]).unwrap().read().unwrap()
}

fn ask(game: &mut Game, to: &str) -> String {
    ask_about(game, None, to, 1.0)
}

/// A tap that appends a digit to the trail.
fn mark(digit: u64) -> impl Fn(&World, Entity, &mut Change) -> Verdict {
    move |_, _, change| {
        change.trail = change.trail * 10 + digit;
        Verdict::Pass
    }
}

#[test]
fn a_rule_applies_only_if_every_field_matches() {
    let rule = r#""id": "no_fly", "match": {"to": "fly", "speed": 0}, "cancel": true, "reason": "indoors""#;
    let mut game = try_rules(&[rule]).unwrap();
    assert_eq!(ask_about(&mut game, None, "fly", 0.0), "refused by no_fly: indoors");
    assert_eq!(ask_about(&mut game, None, "fly", -0.0), "refused by no_fly: indoors");
    assert_eq!(ask_about(&mut game, None, "fly", 1.0), "fly 1 0");
    assert_eq!(ask_about(&mut game, None, "swim", 0.0), "swim 0 0");
}

#[test]
fn each_rule_is_asked_once_and_sees_earlier_edits() {
    let to_glide = r#""id": "a", "match": {"to": "fly"}, "set": {"to": "glide"}"#;
    let to_fly = r#""id": "b", "match": {"to": "glide"}, "set": {"to": "fly", "speed": 2}"#;
    assert_eq!(ask(&mut try_rules(&[to_glide, to_fly]).unwrap(), "fly"), "fly 2 0");
    assert_eq!(ask(&mut try_rules(&[to_fly, to_glide]).unwrap(), "fly"), "glide 1 0");
}

#[test]
fn higher_priority_goes_first_and_ties_go_kit_game_mod_host() {
    let rule = |id, from, to| format!(r#""id": "{id}", "match": {{"trail": {from}}}, "set": {{"trail": {to}}}"#);
    let keys = format!("{}, {}", balls(0), hooks(&[&rule("a", 123, 1234), &rule("b", 1234, 12345)]));
    let urgent = rule("urgent", 1, 12) + r#", "priority": 0.5"#;
    let patch = format!(r#"{{"id": "m", {}}}"#, hooks(&[&rule("c", 12345, 123456), &urgent]));
    let mut game = try_load(&keys, &[&patch], |setup| {
        asker(setup);
        setup.tap("last", -1.0, mark(9));
        setup.tap("kit", 0.0, mark(3));
    })
    .unwrap();
    for (id, priority, digit) in [("host", -0.0, 7), ("later", 0.0, 8), ("first", 2.0, 1)] {
        game.tap(id, priority, mark(digit)).unwrap();
    }
    assert_eq!(ask(&mut game, "fly"), "fly 1 123456789");
}

#[test]
fn a_cancel_ends_the_chain_and_a_removed_tap_is_not_asked() {
    let mut game = try_rules(&[r#""id": "rule", "cancel": true"#]).unwrap();
    game.tap("early", 1.0, |_, _, _: &mut Change| Verdict::cancel(format!("level {}", 3))).unwrap();
    game.tap("late", -1.0, |_, _, _: &mut Change| panic!("asked after a cancel")).unwrap();
    assert_eq!(ask(&mut game, "fly"), "refused by early: level 3");
    assert_eq!(["early", "early", "rule"].map(|id| game.untap(id)), [true, false, false]);
    assert_eq!(ask(&mut game, "fly"), "refused by rule: ");
}

#[test]
fn a_rule_follows_a_name_from_one_entity_to_the_next() {
    for field in ["entity", "by"] {
        let mut game = try_rules(&[&format!(r#""id": "r", "match": {{"{field}": "boss"}}, "cancel": true"#)]).unwrap();
        assert_eq!(ask(&mut game, "fly"), "fly 1 0");
        for _ in 0..2 {
            let boss = game.spawn(&json(r#"{"kind": "ball", "name": "boss"}"#)).unwrap()[0];
            assert_eq!(ask_about(&mut game, Some(boss), "fly", 1.0), "refused by r: ");
            game.despawn(boss).unwrap();
        }
    }
}

#[test]
fn all_conditions_must_hold() {
    let conditions = r#"[{"afterTick": 0}, {"not": {"column": {"name": "ball.grip@1", "min": 1}}}]"#;
    let mut game = try_rules(&[&format!(r#""id": "r", "if": {conditions}, "set": {{"trail": 5}}"#)]).unwrap();
    assert_eq!(ask(&mut game, "fly"), "fly 1 0");
    game.step();
    assert_eq!(ask(&mut game, "fly"), "fly 1 5");
    game.set(game.find("player").unwrap(), GRIP, 1.0).unwrap();
    assert_eq!(ask(&mut game, "fly"), "fly 1 0");
}

#[test]
fn a_column_condition_includes_its_bounds_as_the_column_rounds_them() {
    let rule = r#""id": "r", "if": {"column": {"name": "ball.grip@1", "min": 0.7, "max": 0.7}}, "cancel": true"#;
    assert_eq!(ask(&mut try_rules(&[rule]).unwrap(), "fly"), "refused by r: ");
}

#[test]
fn a_faulty_rule_fails_the_load() {
    for (keys, expected) in [
        (r#""match": {"too": "fly"}"#, "match.too: unknown field `too`; did you mean `to`?"),
        (r#""match": {"speed": "fast"}"#, "match.speed: expected a number, found the text \"fast\""),
        (r#""set": {"by": "player"}"#, "set.by: `by` may not be set; in this hook only `to`, `speed`, `trail` may"),
        (r#""if": {"aftertick": 1}"#, "if.aftertick: unknown condition `aftertick`; did you mean `afterTick`?"),
        (r#""if": [true]"#, "if[0]: expected an object of conditions"),
        (r#""if": {"column": {"name": "grip"}}"#, "if.column.name: unknown column `grip`; did you mean `ball.grip@1`?"),
        (r#""if": {"column": {"name": "ball.rise@1", "index": 1}}"#, "if.column.index: must be less than"),
    ] {
        let error = error(try_rules(&[&format!(r#""id": "r", {keys}"#)]));
        assert!(error.starts_with("game.json:2:") && error.contains(&format!("hooks[0].{expected}")), "{error}");
    }
}

#[test]
fn a_tap_that_breaks_the_hooks_terms_counts_as_a_refusal() {
    type Edit = fn(&mut Change);
    let edits: [(Edit, _); 2] =
        [(|change| change.by = Entity::NONE, "by"), (|change| change.speed = f64::NAN, "speed")];
    for (edit, field) in edits {
        let mut game = try_rules(&[]).unwrap();
        let tap = move |_: &World, _, change: &mut Change| {
            edit(change);
            Verdict::Pass
        };
        game.tap("rogue", 0.0, tap).unwrap();
        assert_eq!(ask(&mut game, "fly"), "refused by rogue: hook.fault");
        game.step();
        let event = game.events().find(|event| event.get::<HookFault>().is_some()).unwrap();
        let expected = [("hook", "test.change"), ("by", "rogue"), ("field", field)];
        assert_eq!(event.payload(), Value::object(expected.map(|(key, text)| (key, text.into()))));
    }
}

#[test]
fn a_tap_that_cannot_stand_is_refused() {
    let mut game = try_rules(&[r#""id": "taken""#]).unwrap();
    for (error, expected) in [
        (refused(&mut game, |game| game.tap("taken", 0.0, mark(1))), "has a rule or tap with the id `taken` already"),
        (refused(&mut game, |game| game.tap("t", f64::NAN, mark(1))), "a priority must be a finite number"),
        (refused(&mut game, |game| game.tap("t", 0.0, |_, _, _: &mut Landed| Verdict::Pass)), "unknown hook"),
        (refused(&mut game, |game| game.tap("t", 0.0, |_, _, _: &mut Impostor| Verdict::Pass)), "has other fields"),
    ] {
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(ask(&mut game, "fly"), "fly 1 0");
}

#[test]
fn a_checked_answer_blames_the_last_who_changed_it() {
    let rules = [r#""id": "a", "set": {"speed": -1}"#, r#""id": "b", "set": {"speed": -2}"#, r#""id": "c""#];
    for (rules, blamed) in [(&rules[..], Some("b")), (&rules[2..], None)] {
        let kit = |setup: &mut Setup| {
            asker(setup);
            setup.entity_service("checked", BALL, |cx, ball, ()| {
                let question = Change { to: Name::default(), speed: -5.0, by: ball, trail: 0 };
                let answer = cx.ask_checked(ball, question, |_, answer| (answer.speed < 0.0).then_some("speed"));
                Ok(answer.err().map(|refusal| cx.text(refusal.by).unwrap().to_owned()))
            });
        };
        let mut game = try_load(&format!("{}, {}", balls(0), hooks(rules)), &[], kit).unwrap();
        assert_eq!(game.call("checked", None, &[]).unwrap().as_str(), blamed);
        game.step();
        let fault = game.events().find_map(|event| event.get::<HookFault>());
        assert_eq!(fault.map(|it| [it.by, it.field]), blamed.map(|by| [by, "speed"].map(Name::new)));
    }
}
