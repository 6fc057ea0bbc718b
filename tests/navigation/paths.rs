//! Paths are short, and those that are found can be walked.

use glam::{DVec2, DVec3};
use lockstride::math;
use lockstride_scenes::{Json, json, load};

use crate::support::*;

/// By Dijkstra's algorithm over the corners of some rectangles, each given by its least and its greatest.
fn shortest(rectangles: &[[DVec2; 2]], ends: [DVec2; 2]) -> f64 {
    let corners = rectangles.iter().flat_map(|[a, b]| [*a, DVec2::new(a.x, b.y), *b, DVec2::new(b.x, a.y)]);
    let nodes: Vec<_> = ends.into_iter().chain(corners).filter(|node| node.abs().max_element() <= 20.0).collect();
    let crosses = |from: DVec2, to: DVec2, [min, max]: &[DVec2; 2]| {
        let [a, b] = [min + 1e-6, max - 1e-6].map(|corner| (corner - from) / (to - from));
        math::max(a.min(b).max_element(), 0.0) < math::min(a.max(b).min_element(), 1.0)
    };
    let mut costs = vec![f64::INFINITY; nodes.len()];
    let mut open: Vec<_> = (0..nodes.len()).collect();
    costs[0] = 0.0;
    while let Some(place) = (0..open.len()).min_by(|a, b| costs[open[*a]].total_cmp(&costs[open[*b]])) {
        let from = open.swap_remove(place);
        for &to in open.iter().filter(|to| !rectangles.iter().any(|it| crosses(nodes[from], nodes[**to], it))) {
            costs[to] = math::min(costs[to], costs[from] + nodes[from].distance(nodes[to]));
        }
    }
    costs[1]
}

#[test]
fn paths_are_within_a_tenth_of_the_shortest() {
    let mut checked = 0;
    for seed in 0..6 {
        let dice = &mut Dice::new(seed);
        let mut point = |least, most| DVec2::new(dice.between(least, most), dice.between(least, most));
        let walls: Vec<_> =
            (0..25).map(|_| (point(-19.0, 14.0), point(0.2, 7.0))).map(|(min, size)| [min, min + size]).collect();
        let boxes = walls.iter().map(|[min, max]| block([min.x, 0.0, min.y], [max.x, 4.0, max.y]));
        let mut game = load(&yard(boxes.chain([floor(20.0)]).collect()));
        // A square body of the capsule's width has no shorter way, and one that fits in the capsule no longer.
        let [outer, inner] =
            [0.46, 0.21].map(|half| Vec::from_iter(walls.iter().map(|[min, max]| [min - half, max + half])));
        for _ in 0..25 {
            let ends = [point(-19.0, 19.0), point(-19.0, 19.0)];
            let is_buried =
                ends.iter().any(|end| outer.iter().any(|[min, max]| end.cmpgt(*min).all() && end.cmplt(*max).all()));
            let longest = shortest(&outer, ends);
            if !is_buried && longest.is_finite() {
                let path =
                    call(&mut game, "navigation.path", None, json!(ends.map(|end| [end.x, 0.0, end.y]))).unwrap();
                let length = path["length"].as_f64().unwrap();
                assert!(
                    length <= 1.06 * longest + 0.2 && length >= shortest(&inner, ends) - 0.3,
                    "{length} for {longest}: {ends:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 40, "{checked}");
}

#[test]
fn a_crowds_flow_field_gives_ways_as_short_as_single_searches() {
    let goal = [19.0, 0.0, 19.0];
    let mut scene = yard(rubble(&mut Dice::new(3), 25));
    scene["kits"][0]["config"]["crowd"] = json!(false);
    scene["kits"][1]["config"] = json!({ "avoidance": false, "links": false });
    let mut game =
        load(&with(scene, json!({ "kind": "character", "count": 200, "position": "scatter", "goal": goal })));
    let bodies = bodies(&game);
    let mut places: Vec<_> = bodies.iter().map(|body| place(&game, *body)).collect();
    let shortest: Vec<_> = places
        .iter()
        .map(|from| {
            call(&mut game, "navigation.path", None, json!([from.to_array(), goal])).unwrap()["length"].as_f64()
        })
        .collect();
    let mut walked = vec![0.0; bodies.len()];
    for _ in 0..1200 {
        game.step();
        for (row, body) in bodies.iter().enumerate() {
            walked[row] += std::mem::replace(&mut places[row], place(&game, *body)).distance(places[row]);
        }
    }
    assert!(shortest.iter().flatten().count() > 150);
    for (row, shortest) in shortest.into_iter().enumerate().filter_map(|(row, it)| Some((row, it?))) {
        assert!(
            walked[row] <= 1.08 * shortest + 0.5 && places[row].distance(goal.into()) < 9.0,
            "{} for {shortest}",
            walked[row]
        );
    }
}

#[test]
fn every_path_that_is_found_is_walked() {
    let mut with_links = 0;
    for (seed, tick_rate) in (0..9).zip([20, 60, 120].into_iter().cycle()) {
        let mut scene = yard(rubble(&mut Dice::new(seed), 45));
        scene["tickRate"] = json!(tick_rate);
        scene["kits"][0]["config"]["crowd"] = json!(false);
        scene["kits"][1]["config"]["avoidance"] = json!(false);
        let mut game = load(&with(scene, json!({ "kind": "character", "count": 40, "position": "scatter" })));
        let bodies = bodies(&game);
        let places: Vec<_> = bodies.iter().map(|body| place(&game, *body).to_array()).collect();
        let mut paths = Vec::new();
        for (row, body) in bodies.iter().enumerate() {
            let goal = places[(row + 1) % places.len()];
            game.set(*body, lockstride::navigation::GOAL, goal).unwrap();
            paths.push((
                call(&mut game, "navigation.path", None, json!([places[row], goal])).unwrap(),
                DVec3::from(goal),
            ));
        }
        let journey = Journey::of(&mut game, 60.0);
        for (body, (path, goal)) in bodies.iter().zip(&paths) {
            let end = place(&game, *body);
            assert_eq!(journey.arrived.contains(body), !path.is_null(), "seed {seed}: it ends at {end} on {path}");
            assert!(path.is_null() || end.distance(*goal) < 1.3, "seed {seed}: it ends at {end}, and not at {goal}");
            with_links += usize::from(path["links"].as_array().is_some_and(|links| links.iter().any(Json::is_string)));
        }
    }
    assert!(with_links > 40, "{with_links}");
}

#[test]
fn a_costly_material_is_gone_round_and_a_cheap_one_sought() {
    let widest = |cost: f64, patch: [[f64; 3]; 2]| {
        let patch = json!({ "min": patch[0], "max": patch[1], "material": "patch" });
        let mut scene = errand(vec![floor(15.0), patch], [-10.0, 0.01, 0.0], [10.0, 0.0, 0.0]);
        scene["kits"][1]["config"]["links"] = json!(false);
        scene["data"] = json!({ "materials": [{ "id": "patch", "cost": cost }] });
        let journey = Journey::in_scene(&scene);
        journey.assert_arrives_at([10.0, 0.0, 0.0]);
        journey.trail.iter().fold(0.0, |widest, at| math::max(widest, at.z.abs()))
    };
    let mud = [[-4.0, -0.1, -4.0], [4.0, 0.001, 4.0]];
    assert!(widest(1.0, mud) < 0.1 && widest(1.05, mud) < 0.3);
    assert!((3.8..4.6).contains(&widest(3.0, mud)));
    assert!((3.0..5.0).contains(&widest(0.3, [[-12.0, -0.1, 3.0], [12.0, 0.001, 5.0]])));
}

#[test]
fn hosts_read_the_graph_and_a_walkers_route() {
    let mut game = load(&errand(vec![floor(6.0), block([2.0, 0.0, -3.0], [3.0, 1.0, 3.0])], [0.0; 3], [2.5, 1.0, 0.0]));
    let graph = call(&mut game, "navigation.graph", None, json!([])).unwrap();
    let regions = graph["regions"].as_array().unwrap();
    for (index, region) in regions.iter().enumerate() {
        let is_mutual = |other: &Json| {
            regions[other.as_f64().unwrap() as usize]["neighbours"]
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it.as_f64() == Some(index as f64))
        };
        assert!(region["neighbours"].as_array().unwrap().iter().all(is_mutual));
    }
    assert!(regions.iter().any(|region| region["corners"][0][1].as_f64().unwrap() > 0.9));
    assert!(
        ["jump", "drop"].iter().all(|kind| graph["links"].as_array().unwrap().iter().any(|link| link["kind"] == *kind))
    );
    let stats = call(&mut game, "navigation.stats", None, json!([])).unwrap();
    assert_eq!(stats["regions"].as_f64(), Some(regions.len() as f64));

    (0..3).for_each(|_| game.step());
    let route = call(&mut game, "navigation.route", None, json!([])).unwrap();
    assert!(route.as_array().unwrap().last().unwrap()[1].as_f64().unwrap() > 0.9, "{route}");
}
