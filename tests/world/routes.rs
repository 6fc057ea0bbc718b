//! Movers and platforms with `waypoints`.

use lockstride::modes::character;
use lockstride::physics::{mover, platform, platformer};
use lockstride::spatial::routes::{RATE, TICK};
use lockstride::{Entity, Error, Game, Value};
use lockstride_scenes::{Json, json, load, run};
use proptest::prelude::*;

use crate::support::{assert_near, open, seeded};

/// Two polylines and a polygon, a box and a point.
const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <layer name="Ground" width="1" height="1"><data encoding="csv">0</data></layer>
 <objectgroup name="Things">
  <object name="west" type="Rail" x="16" y="16"><polyline points="0,0 32,0 32,24"/></object>
  <object name="east" type="Rail" x="80" y="16" rotation="90"><polyline points="0,0 16,0"/></object>
  <object name="ring" x="0" y="80"><polygon points="0,0 32,0 32,24"/></object>
  <object name="dock" x="8" y="40" width="24" height="4"/>
  <object name="pier" x="84" y="42"/>
 </objectgroup>
</map>"#;

fn flat(entities: Json) -> Json {
    json!({ "kits": [{ "id": "physics.platformer" }], "entities": entities })
}

fn on_map(keys: Json) -> Result<Game, Error> {
    let mut scene = flat(json!([keys]));
    scene["entities"][0]["kind"] = json!("mover");
    scene["level"] = json!({ "file": "level" });
    open(&scene, MAP)
}

/// A mover and a platform on one route, which must agree.
struct Lifts {
    game: Game,
    both: [Entity; 2],
}

impl Lifts {
    fn scene(tick_rate: u32, points: &[[f64; 2]], keys: &Json) -> Json {
        let mut entities = [keys.clone(), keys.clone()];
        for (entity, kind) in entities.iter_mut().zip(["mover", "platform"]) {
            entity["kind"] = json!(kind);
            entity["name"] = json!(kind);
        }
        entities[0]["waypoints"] = json!(points);
        entities[1]["waypoints"] = points.iter().map(|[x, y]| json!([x, 7, y])).collect();
        entities[1]["size"] = json!([1, 1, 1]);
        let kits = json!([{ "id": "physics.platformer" }, { "id": "physics.world" }]);
        json!({ "tickRate": tick_rate, "kits": kits, "entities": entities })
    }

    /// After the step in which they appear.
    fn new(tick_rate: u32, points: &[[f64; 2]], keys: Json) -> Self {
        let game = load(&Self::scene(tick_rate, points, &keys));
        let mut lifts = Self { both: ["mover", "platform"].map(|name| game.find(name).unwrap()), game };
        assert_eq!([lifts.after(0), lifts.after(1)], [points[0]; 2]);
        lifts
    }

    #[track_caller]
    fn after(&mut self, ticks: usize) -> [f64; 2] {
        run(&mut self.game, ticks);
        let [x, y] = self.game.get(self.both[0], mover::POSITION).unwrap();
        assert_eq!(self.game.get(self.both[1], platform::POSITION).unwrap(), [x, 7.0, y]);
        [x, y]
    }

    fn set_rate(&mut self, rate: f64) {
        self.both.iter().for_each(|lift| self.game.set(*lift, RATE, rate).unwrap());
    }
}

/// Its sides are 4, 3 and 5.
const TRIANGLE: [[f64; 2]; 3] = [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]];

#[test]
fn a_route_ends_cycles_or_turns_back_at_every_tick_rate() {
    for rate in [1, 7, 60, 144] {
        let places = |looping: Json| {
            let mut lifts = Lifts::new(rate, &TRIANGLE, json!({ "loop": looping }));
            [2, 4, 6, 3].map(|seconds| lifts.after(seconds * rate as usize))
        };
        assert_eq!(places(Json::Null), [[2.0, 0.0], [4.0, 2.0], [4.0, 3.0], [4.0, 3.0]]);
        assert_eq!(places(json!("cycle")), [[2.0, 0.0], [4.0, 2.0], [0.0, 0.0], [3.0, 0.0]]);
        assert_eq!(places(json!("pingPong")), [[2.0, 0.0], [4.0, 2.0], [2.0, 0.0], [1.0, 0.0]]);
    }
}

#[test]
fn it_waits_once_at_each_stop() {
    let xs = |xs: &[f64], wait: Json, looping: &str| {
        let points: Vec<_> = xs.iter().map(|x| [*x, 0.0]).collect();
        let mut lifts = Lifts::new(10, &points, json!({ "wait": wait, "loop": looping }));
        [(); 8].map(|()| lifts.after(10)[0])
    };
    let there_and_back = [0.0, 1.0, 2.0, 2.0, 1.0, 0.0, 0.0, 1.0];
    assert_eq!(xs(&[0.0, 2.0], json!(1), "pingPong"), there_and_back);
    assert_eq!(xs(&[0.0, 2.0, 2.0, 0.0], json!(1), "cycle"), there_and_back);
    assert_eq!(xs(&[0.0, 1.0, 2.0], json!([0, 0, 2]), "pingPong"), [1.0, 2.0, 2.0, 2.0, 1.0, 0.0, 1.0, 2.0]);
}

#[test]
fn a_route_of_no_length_stands_still() {
    for looping in [Json::Null, json!("cycle"), json!("pingPong")] {
        for count in 1..4 {
            let mut lifts = Lifts::new(60, &vec![[3.0, 4.0]; count], json!({ "loop": looping, "wait": count - 1 }));
            assert_eq!(lifts.after(9), [3.0, 4.0]);
        }
    }
}

#[test]
fn the_least_and_the_greatest_speed_are_kept() {
    let mut slow = Lifts::new(60, &TRIANGLE, json!({ "speed": 1e-9 }));
    assert_near(slow.after(60), [1e-9, 0.0], 1e-20);
    // 83,333 laps and a third.
    let mut fast = Lifts::new(60, &TRIANGLE, json!({ "speed": 1e6, "loop": "cycle" }));
    assert_near(fast.after(60), [4.0, 0.0], 1e-8);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn it_is_as_far_along_as_its_speed_says(
        points in prop::collection::vec(prop::array::uniform2((-3..3).prop_map(f64::from)), 2..9),
        speed in 0.1..300.0_f64,
        rate in 1..200_u32,
    ) {
        let mut lifts = Lifts::new(rate, &points, json!({ "speed": speed, "loop": "cycle" }));
        let legs = points.iter().zip(points.iter().cycle().skip(1)).filter(|(from, to)| from != to);
        for tick in 1..30 {
            let mut left = speed * f64::from(tick) / f64::from(rate);
            let walked = legs.clone().cycle().find_map(|(from, to)| {
                let [dx, dy] = [0, 1].map(|axis| to[axis] - from[axis]);
                let length = (dx * dx + dy * dy).sqrt();
                let part = left / length;
                left -= length;
                (part <= 1.0).then(|| [from[0] + dx * part, from[1] + dy * part])
            });
            assert_near(lifts.after(1), walked.unwrap_or(points[0]), 1e-8);
        }
    }
}

#[test]
fn a_host_stops_hurries_and_reverses_it() {
    let mut lifts = Lifts::new(10, &TRIANGLE, json!({}));
    for (rate, place) in [(2.0, [2.0, 0.0]), (0.0, [2.0, 0.0]), (50.0, [4.0, 3.0]), (-1.0, [4.0, 2.0])] {
        lifts.set_rate(rate);
        assert_eq!(lifts.after(10), place, "at a rate of {rate}");
    }
    let mut lifts = Lifts::new(10, &TRIANGLE, json!({ "loop": "cycle" }));
    lifts.set_rate(-1.0);
    assert_eq!(lifts.after(60), [4.0, 2.0]);
}

#[test]
fn a_route_overrides_writes_refuses_a_teleport_and_restarts() {
    let mut lifts = Lifts::new(10, &TRIANGLE, json!({}));
    let [raft, lift] = lifts.both;
    lifts.game.set(raft, mover::POSITION, [9.0; 2]).unwrap();
    lifts.game.set(lift, platform::VELOCITY, [9.0; 3]).unwrap();
    for (service, entity, place) in
        [("mover.teleport", raft, json!([1, 1])), ("physics.world.teleport", lift, json!([1, 1, 1]))]
    {
        let error = lifts.game.call(service, Some(entity), &[Value::of(&place)]).unwrap_err();
        assert!(error.to_string().contains("follows `waypoints`"), "{error}");
    }
    lifts.game.call("platformer.takes.restart", None, &[]).unwrap();
    assert_eq!(lifts.after(20), [2.0, 0.0]);

    lifts.game.call("mover.restart", Some(raft), &[]).unwrap();
    lifts.game.call("platform.restart", Some(lift), &[]).unwrap();
    assert_eq!(lifts.after(1), [0.0; 2]);
    assert_eq!(lifts.game.get(raft, mover::DELTA).unwrap(), [0.0; 2]);
    assert_eq!(platform::velocity_at(&lifts.game, lift, [0.0; 3]), [0.0; 3]);
    assert_eq!(lifts.after(10), [1.0, 0.0]);
}

#[test]
fn a_spawn_can_start_it_part_of_the_way_round() {
    let mut game = load(&Lifts::scene(10, &TRIANGLE, &json!({ "columns": { "route.tick@1": 50 } })));
    game.step();
    assert_eq!(game[mover::KIND][mover::POSITION], [[4.0, 1.0]]);
    assert_eq!(game[mover::KIND][mover::DELTA], [[0.0; 2]]);
    assert_eq!(game[platform::KIND][platform::POSITION], [[4.0, 7.0, 1.0]]);
}

#[test]
fn a_save_goes_on_at_the_same_speed_at_another_tick_rate() {
    let mut lifts = Lifts::new(10, &TRIANGLE, json!({}));
    lifts.after(10);
    let mut later = Lifts::new(40, &[[9.0; 2]], json!({}));
    later.game.load_save(&lifts.game.save()).unwrap();
    assert_eq!(later.after(40), [2.0, 0.0]);
}

#[test]
fn a_shared_route_outlives_one_of_its_movers_and_comes_back_with_a_restore() {
    let mut game = load(&flat(json!([{ "kind": "mover", "count": 2, "waypoints": TRIANGLE, "speed": 60 }])));
    let snapshot = game.snapshot();
    for _ in 0..2 {
        game.despawn(game[mover::KIND].entities()[0]).unwrap();
        run(&mut game, 3);
        assert_eq!(game[mover::KIND][mover::POSITION], [[2.0, 0.0]]);
        game.despawn(game[mover::KIND].entities()[0]).unwrap();
        game.restore(&snapshot).unwrap();
    }
}

#[test]
fn a_mover_with_no_route_wakes_no_column() {
    let mut game = load(&flat(json!([{ "kind": "mover", "position": [0, 0] }])));
    game.call("mover.restart", Some(game[mover::KIND].entities()[0]), &[]).unwrap();
    run(&mut game, 3);
    assert!(game[mover::KIND].is_dormant(TICK) && game[mover::KIND].is_dormant(RATE));
}

/// Slanted legs, and a drop that is far faster than any fall. A lap takes about 24 ticks.
const WILD: [[f64; 2]; 4] = [[0.3, 0.1], [7.9, -5.3], [7.9, 11.7], [-3.1, 4.3]];

#[test]
fn a_rider_keeps_its_place_on_every_sort_of_mover_for_1000_laps() {
    for (sort, solver) in [("pushes", "axis"), ("pushes", "swept"), ("oneWay", "axis"), ("ghost", "swept")] {
        let lift = json!({
            "kind": "mover", "size": [2, 0.5], "waypoints": WILD, "speed": 113, "loop": "cycle",
            "pushes": sort == "pushes", "oneWay": sort == "oneWay",
        });
        let mut scene = flat(json!([lift, { "kind": "platformer", "position": [0.8, -0.8] }]));
        scene["kits"][0]["config"] = json!({ "solver": solver });
        let mut game = load(&scene);
        for tick in 0..25_000 {
            game.step();
            let [x, y] = game[mover::KIND][mover::POSITION][0];
            assert_near(game[platformer::KIND][platformer::POSITION][0], [x + 0.5, y - 0.9], 1e-9);
            assert_ne!(game[platformer::KIND][platformer::FLAGS][0] & platformer::GROUNDED, 0, "{sort}, tick {tick}");
        }
    }
}

#[test]
fn a_character_keeps_its_place_on_a_platform_for_1000_laps() {
    let waypoints = WILD.map(|[x, y]| [x, -y, x / 3.0]);
    let lift =
        json!({ "kind": "platform", "size": [2, 0.2, 2], "waypoints": waypoints, "speed": 117, "loop": "cycle" });
    let rider = json!({ "kind": "character", "position": [0.8, 0, 0.1] });
    let mut game = load(&json!({ "kits": [{ "id": "character.third_person" }], "entities": [lift, rider] }));
    for _ in 0..25_000 {
        game.step();
        let [x, y, z] = game[platform::KIND][platform::POSITION][0];
        let feet = game[character::KIND][character::POSITION][0];
        assert_near([feet[0], feet[2]], [x + 0.5, z], 1e-6);
        assert_near([feet[1]], [y + 0.1], 0.02);
    }
}

/// The centres of the movers, now and then after each of so many seconds.
fn centres(mut game: Game, seconds: &[usize]) -> Vec<Vec<[f64; 2]>> {
    game.step();
    let after = |seconds: &usize| {
        run(&mut game, 60 * seconds);
        let boxes = game[mover::KIND][mover::POSITION].iter().zip(&game[mover::KIND][mover::SIZE]);
        boxes.map(|(corner, size)| [0, 1].map(|axis| corner[axis] + size[axis] / 2.0)).collect()
    };
    [0].iter().chain(seconds).map(after).collect()
}

#[test]
fn a_movers_centre_follows_a_line_of_the_level() {
    for name in [json!("west"), json!("Rail"), json!({ "spawn": "west" }), json!(["west"])] {
        let game = on_map(json!({ "waypoints": name, "size": [2, 0.5] })).unwrap();
        assert_eq!(centres(game, &[4, 3]), [[[2.0, 2.0]], [[6.0, 2.0]], [[6.0, 5.0]]]);
    }
    let game = on_map(json!({ "waypoints": "ring", "loop": "cycle" })).unwrap();
    assert_eq!(centres(game, &[7, 5]), [[[0.0, 10.0]], [[4.0, 13.0]], [[0.0, 10.0]]]);

    let game = on_map(json!({ "waypoints": { "each": "Rail" } })).unwrap();
    assert_eq!(game[mover::KIND][mover::SIZE], [[1.0; 2]; 2]);
    assert_eq!(centres(game, &[1]), [[[2.0, 2.0], [10.0, 2.0]], [[3.0, 2.0], [10.0, 3.0]]]);
}

#[test]
fn a_mover_takes_the_size_of_its_first_marker_and_visits_the_others() {
    let game = on_map(json!({ "waypoints": ["dock", "pier", [9, 7]] })).unwrap();
    assert_eq!(game[mover::KIND][mover::SIZE], [[3.0, 0.5]]);
    assert_eq!(centres(game, &[8, 2]), [[[2.5, 5.25]], [[10.5, 5.25]], [[10.5, 7.25]]]);
}

#[test]
fn an_ldtk_entity_sets_out_from_where_it_is() {
    let mut project: Json = include_str!("../portable/scenes/cave.ldtk").parse().unwrap();
    let lift = |x: u32, points: Json| {
        let field = json!({ "__identifier": "stops", "__type": "Array<Point>", "__value": points });
        json!({
            "__identifier": "Lift", "iid": "lift", "defUid": 2, "px": [x, 12], "__pivot": [0, 0], "width": 36, "height": 12,
            "fieldInstances": [field],
        })
    };
    project["levels"][0]["layerInstances"][0]["entityInstances"] =
        json!([lift(0, json!([{ "cx": 5, "cy": 1 }, { "cx": 5, "cy": 3 }])), lift(72, json!([]))]);
    let mut scene = flat(json!([{ "kind": "mover", "waypoints": { "each": "Lift" } }]));
    scene["level"] = json!({ "file": "cave.ldtk", "solid": ["Ground"] });
    let game = open(&scene, project).unwrap();
    assert_eq!(game[mover::KIND][mover::SIZE], [[3.0, 1.0]; 2]);
    assert_eq!(centres(game, &[4, 2]), [[1.5, 1.5], [5.5, 1.5], [5.5, 3.5]].map(|lift| [lift, [7.5, 1.5]]));
}

fn in_yard(mut keys: Json) -> Result<Game, Error> {
    keys["kind"] = json!("platform");
    keys["size"] = json!([1, 1, 1]);
    let scene = json!({ "kits": [{ "id": "physics.world" }], "level": { "file": "yard.gltf" }, "entities": [keys] });
    open(&scene, include_str!("../portable/scenes/yard.gltf"))
}

#[test]
fn a_platform_visits_markers() {
    let mut game = in_yard(json!({ "waypoints": ["Post", { "each": "Pad" }], "speed": 1000 })).unwrap();
    assert_near(game[platform::KIND][platform::POSITION][0], [-3.3, 0.2, -1.7], 1e-6);
    run(&mut game, 2);
    assert_near(game[platform::KIND][platform::POSITION][0], [-7.2, 0.1, -1.1], 1e-6);
}

#[test]
fn a_bad_route_is_named_at_its_place() {
    let with = |key: &str, value: Json| on_map(json!({ "waypoints": TRIANGLE, key: value }));
    let cases = [
        (with("waypoints", json!([])), "waypoints: a route needs at least one waypoint"),
        (with("waypoints", json!(3)), "waypoints: expected a list of points or markers, found 3"),
        (with("waypoints", json!([1, 2])), "waypoints[0]: expected 2 coordinates or a marker, found 1"),
        (with("waypoints", json!([[0, 0], [1, 2, 3]])), "waypoints[1]: expected 2 coordinates"),
        (with("waypoints", json!([[0, "a"]])), "waypoints[0][1]: "),
        (with("waypoints", json!([[0, 0], [0, 1e10]])), "waypoints[1]: a waypoint must be within 1000000000 of zero"),
        (with("waypoints", json!(["dock", "peir"])), "waypoints[1]: unknown marker `peir`; did you mean `pier`?"),
        (with("waypoints", json!({ "each": "Rial" })), "waypoints.each: unknown marker `Rial`; did you mean `Rail`?"),
        (with("waypoints", json!("dock")), "waypoints: that marker has no points"),
        (with("waypoints", json!(vec![[0, 0]; 65_537])), "waypoints[65536]: a route has at most 65536 waypoints"),
        (with("loop", json!("pingpong")), "did you mean `pingPong`?"),
        (with("loop", json!(true)), "entities[0].loop: "),
        (with("speed", json!(0)), "speed: must be from 0.000000001 to 1000000, not 0"),
        (with("wait", json!([0, -1, 0])), "wait[1]: must be from 0 to 1000000, not -1"),
        (with("wait", json!([0, 1])), "wait: expected one number or 3, found 2"),
        (with("position", json!([0, 0])), "position: a route starts at its first waypoint"),
        (with("path", json!([[0, 0]])), "path: a mover has either `waypoints` or a `path`"),
        (on_map(json!({ "waypoints": { "each": "Rail" }, "count": 2 })), "count: `each` spawns one entity"),
        (on_map(json!({ "waypoint": TRIANGLE })), "did you mean `waypoints`?"),
        (on_map(json!({ "position": [0, 0], "speed": 2 })), "speed: this needs `waypoints`"),
        (in_yard(json!({ "waypoints": { "each": "Pad" } })), "list the markers to visit"),
        (in_yard(json!({ "waypoints": [[0, 0]] })), "waypoints[0]: expected 3 coordinates"),
        (in_yard(json!({ "waypoints": ["Pad"], "velocity": [1, 0, 0] })), "velocity: a platform with `waypoints`"),
    ];
    for (result, expected) in cases {
        let error = result.err().unwrap_or_else(|| panic!("no fault: {expected}")).to_string();
        assert!(error.contains(expected), "{error}\nlacks: {expected}");
    }
    assert!(with("waypoints", json!(vec![[0, 0]; 65_536])).is_ok());
}

#[test]
fn all_routes_together_have_a_limit_that_a_save_keeps_and_a_despawn_frees() {
    let map = MAP.replace(r#"<object name="pier" x="84" y="42"/>"#, &r#"<object name="stop"/>"#.repeat(256));
    let mut scene = flat(json!([]));
    scene["level"] = json!({ "file": "level" });
    let mut game = open(&scene, &map).unwrap();
    let lift =
        Value::of(&json!({ "kind": "mover", "waypoints": vec![json!({ "each": "stop" }); 256], "loop": "pingPong" }));
    (0..32).for_each(|_| drop(game.spawn(&lift).unwrap()));
    let mut twin = open(&scene, &map).unwrap();
    twin.load_save(&game.save()).unwrap();
    for game in [&mut game, &mut twin] {
        let error = game.spawn(&lift).unwrap_err().to_string();
        assert!(error.contains("all routes together have at most 4194304 waypoints"), "{error}");
        game.despawn(game[mover::KIND].entities()[0]).unwrap();
        game.spawn(&lift).unwrap();
    }
}
