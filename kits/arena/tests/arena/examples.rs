use lockstride_arena::craft;
use lockstride_engine::Game;
use serde_json::json;

use crate::support::*;

fn example(name: &str) -> Game {
    loader().load(format!("{}/../../examples/{name}.game.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn kills(events: Vec<serde_json::Value>) -> Vec<serde_json::Value> {
    events.into_iter().filter(|it| it["rule"] == "kill").map(|it| it["edge"].clone()).collect()
}

#[test]
fn the_court_scores_once_unless_the_bats_follow_the_ball() {
    assert_eq!(kills(run(&mut example("court"), 600)), ["left"]);
    let mut game = example("court");
    let mut events = Vec::new();
    for _ in 0..600 {
        for (id, x) in [("leftBat", 30.0), ("rightBat", 758.0)] {
            let bat = json!({"id": id, "origin": [x, position(&game)[1] - 50.0]});
            register(&mut game, bat);
        }
        events.extend(run(&mut game, 1));
    }
    assert_eq!(events.iter().filter(|it| it["speed"] == 350).count(), 5);
    assert!(kills(events).is_empty());
}

#[test]
fn the_cannon_has_a_line_to_the_player_only_until_the_shields_grow_back() {
    let mut game = example("fortress");
    let has_line = |game: &mut Game| {
        let [x, y] = position(game);
        call(game, "open", json!(["shields", libm::atan2(y, x)])) == true
    };
    assert!(!has_line(&mut game));
    (0..4).for_each(|_| _ = call(&mut game, "hitAt", json!(["shields", 0])));
    assert!(has_line(&mut game));
    assert!(run(&mut game, 479).is_empty(), "the player is in orbit");
    assert_eq!(call(&mut game, "sections", json!(["shields"]))[1][0]["health"], 0);
    game.step();
    assert_eq!(call(&mut game, "sections", json!(["shields"]))[1][0]["health"], 2);
}

#[test]
fn asteroids_stay_in_their_field_and_collide() {
    let mut game = example("asteroids");
    let mut pairs = 0;
    for _ in 0..60 {
        run(&mut game, 30);
        pairs += call(&mut game, "pairs", json!(["field"])).as_array().unwrap().len();
        let is_inside = |[x, y]: &[f64; 2]| (0.0..1000.0).contains(x) && (0.0..800.0).contains(y);
        assert!(game[craft::KIND][craft::POSITION].iter().all(is_inside));
    }
    assert!(pairs > 0);
    assert!(game[craft::KIND][craft::VELOCITY].iter().all(|it| distance(*it, [0.0; 2]) < 300.0), "none is flung");
}
