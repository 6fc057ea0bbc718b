//! The answers of a search, as JSON.

use std::ops::ControlFlow;

use lockstride::{Error, Game, Value};
use lockstride_host_support::search::{Progress, Settings, progress, reach, solve};

fn level(wall: char) -> Result<Game, Error> {
    let rock = "######";
    lockstride::loader().load_str(&format!(
        r#"{{"kits": [{{"id": "physics.platformer"}}],
            "level": {{"rows": ["{rock}", "@.{wall}..X", "{rock}"]}},
            "entities": [{{"name": "player", "kind": "platformer", "position": "spawn"}}]}}"#
    ))
}

fn go_on(_: &Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

#[test]
fn a_solution_has_its_route() {
    let found = solve(|| level('.'), &Settings::default(), go_on).unwrap();
    assert_eq!((found.at("solved").as_bool(), found.at("outcome").as_str()), (Some(true), Some("solved")));
    let route = found.at("route");
    assert!(route.at("script").as_str().unwrap().starts_with(r#"{"tick": 0, "input": {"#));
    assert_eq!(route.at("path").as_list().unwrap().len() as f64, found.at("ticks").as_f64().unwrap() + 1.0);
    assert!(found.at("nearest").is_null() && found.at("memoryBytes").as_f64() > Some(0.0));
}

#[test]
fn a_map_says_how_near_it_came() {
    let map = reach(|| level('#'), &Settings::default(), go_on).unwrap();
    assert_eq!(["goal", "hasGoal", "complete"].map(|key| map.at(key).as_bool().unwrap()), [false, true, true]);
    assert!(map.at("route").is_null() && map.at("nearest").at("gap").as_f64() >= Some(3.0), "{map}");
    assert_eq!(map.at("cells").as_f64(), Some(map.at("swept").as_list().unwrap().len() as f64));
}

#[test]
fn the_observer_hears_of_it_and_stops_it() {
    let mut heard = Value::from(false);
    let stop = |now: &Progress| {
        heard = progress(now);
        ControlFlow::Break(())
    };
    let found = solve(|| level('#'), &Settings::default(), stop).unwrap();
    assert_eq!((found.at("outcome").as_str(), heard.at("passes").as_f64()), (Some("timeout"), Some(1.0)));
}
