//! A mode's `cost`.

use crate::play::*;

fn pack(scalar: &str, mut cost: Json) -> Json {
    cost["column"] = "pack.fuel@1".into();
    scene(&[], 0.0).fuel(scalar).mode(json!({ "id": "pack", "vertical": true, "enter": ["action:pack"], "cost": cost }))
}

#[test]
fn a_mode_drains_a_column_of_any_type_and_ends_when_that_is_empty() {
    for (scalar, rate) in [("f32", 60), ("f64", 20), ("f64", 240), ("u8", 60), ("i32", 144)] {
        let mut play = pack(scalar, json!({ "perSecond": 50, "refill": 25 })).rate(rate).play();
        assert_near(play.hold("pack", 1.0).run(rate).fuel(), 50.0, 1e-3);
        assert_eq!(play.run(rate - 3).mode(), "pack");
        assert_eq!(play.run(3).changes(), ["pack action:pack", "walk cost"], "{scalar}");
        assert_near(play.run(rate).fuel(), 25.0, 1.0);
        assert_eq!(play.run(4 * rate).fuel(), 100.0);
    }
}

#[test]
fn a_mode_does_not_start_without_enough() {
    let mut play = pack("f32", json!({ "onEnter": 40 })).play();
    for (entered, left) in [(json!("pack"), 60.0), (json!("pack"), 20.0), (Json::Null, 20.0)] {
        assert_eq!((play.set_mode("pack"), play.run(5).fuel()), (entered, left));
        play.set_mode("walk");
    }
    assert_eq!(play.press("pack").mode(), "walk");
}

#[test]
fn a_refill_on_the_ground_waits_for_the_landing() {
    let mut play = pack("f64", json!({ "onEnter": 100, "refill": 60, "refillOnGround": true })).play();
    play.call("teleport", json!([[0, 20, 0]]));
    play.press("pack").set_mode("walk");
    assert_eq!(play.run(60).fuel(), 0.0);
    assert_near(play.until(|play| play.fuel() > 0.0).run(59).fuel(), 60.0, 1e-6);
}

#[test]
fn a_column_that_holds_no_amount_is_refused() {
    for column in ["character.yaw@1", "character.mode@1", "character.velocity@1", "input.move_x@1"] {
        let mode = json!({ "id": "odd", "cost": { "column": column, "perSecond": 1 } });
        let error = scene(&[], 0.0).play().try_call("registerMode", json!([mode])).unwrap_err().to_string();
        assert!(error.contains(&format!("cannot drain `{column}`")), "{error}");
    }
}
