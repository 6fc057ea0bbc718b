use std::ops::ControlFlow;

use lockstride::search::{self, Outcome, Progress, Reach, Route, Settings, Solution};
use lockstride::{Game, Loader};
use lockstride_scenes::{Json, json};

pub(crate) fn go_on(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A 2D game whose player starts at the `@`.
pub(crate) fn side(rows: &[&str]) -> Json {
    let player = json!({ "name": "player", "kind": "platformer", "position": "spawn" });
    json!({ "kits": [{ "id": "physics.platformer" }], "level": { "rows": rows }, "entities": [player] })
}

/// A 3D game whose player starts at the origin, with a goal about a point.
pub(crate) fn space(boxes: &[[[f64; 3]; 2]], goal: [f64; 3]) -> Json {
    json!({
        "kits": [{ "id": "character.third_person" }],
        "level": { "boxes": Vec::from_iter(boxes.iter().map(|[min, max]| json!({ "min": min, "max": max }))) },
        "data": { "zones": [{ "id": "goal", "shape": "box", "center": goal, "size": [1, 1, 1] }] },
        "entities": [{ "name": "player", "kind": "character" }],
    })
}

pub(crate) fn with(mut scene: Json, list: &str, item: Json) -> Json {
    scene[list].as_array_mut().unwrap().push(item);
    scene
}

pub(crate) fn solve_with(loader: &Loader, scene: &Json) -> Solution {
    search::solve(|| loader.load_str(&scene.to_string()), &Settings::default(), go_on).unwrap()
}

pub(crate) fn solve(scene: &Json) -> Solution {
    solve_with(&lockstride::loader(), scene)
}

pub(crate) fn reach(scene: &Json) -> Reach {
    search::reach(|| lockstride::loader().load_str(&scene.to_string()), &Settings::default(), go_on).unwrap()
}

/// The topics of the player's events on a route, with the zone's id for that of a zone.
pub(crate) fn play(mut game: Game, route: &Route) -> Vec<String> {
    let player = game.find("player").unwrap();
    let mut topics = Vec::new();
    for input in &route.inputs {
        game.set_input(player, *input).unwrap();
        game.step();
        for event in game.events().filter(|event| event.entity() == player) {
            topics.push(event.payload().at("zone").as_str().unwrap_or(event.topic()).to_owned());
        }
    }
    topics
}

/// Checks a route with no help from the search, and returns it.
#[track_caller]
pub(crate) fn assert_solved_with(loader: &Loader, scene: &Json) -> Route {
    let Solution { outcome: Outcome::Solved, route: Some(route), .. } = solve_with(loader, scene) else {
        panic!("no route was found");
    };
    let topics = play(loader.load_str(&scene.to_string()).unwrap(), &route);
    let has = |ending: &str| topics.iter().any(|topic| topic.ends_with(ending));
    assert!(has("goal") && !has("hazard") && !has("crushed"), "{topics:?}");
    route
}

#[track_caller]
pub(crate) fn assert_solved(scene: &Json) -> Route {
    assert_solved_with(&lockstride::loader(), scene)
}

#[track_caller]
pub(crate) fn assert_unsolved(scene: &Json) -> Progress {
    let solution = solve(scene);
    assert_eq!((solution.outcome, solution.route), (Outcome::Exhausted, None));
    solution.progress
}

/// A level dash of six tiles.
pub(crate) fn dash(cooldown: f64) -> Json {
    json!({
        "id": "dash", "enter": ["action:dash"], "gravity": 0, "accel": 0, "drag": 0, "airAccel": 0, "airDrag": 0,
        "entrySpeed": [14, 0], "duration": 0.4, "exitSpeed": 0, "cooldown": cooldown,
    })
}
