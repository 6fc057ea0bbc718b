//! Bodies that are solid to each other.

use lockstride::physics::platformer::*;
use lockstride::{Entity, Game, Value};
use lockstride_scenes::platformer::{bots, drawn, hilly, mover, traffic};
use lockstride_scenes::{Json, json, load, run};
use proptest::prelude::*;

use crate::support::*;

const RATES: [usize; 4] = [10, 30, 60, 240];

fn body(position: [f64; 2]) -> Json {
    json!({ "kind": "platformer", "position": position })
}

fn with_config(mut scene: Json, config: Json) -> Json {
    for (key, value) in config.as_object().unwrap() {
        scene["kits"][0]["config"][key] = value.clone();
    }
    scene
}

/// A crowd in a [`hall`].
fn side_view(glyph: impl Fn(usize, usize) -> char, entities: &[Json]) -> Json {
    with_config(with(hall([0.0; 2], glyph), "entities", entities), json!({ "crowd": true }))
}

/// A crowd in a closed room of 80 x 80 tiles.
fn top_down(is_solid: impl Fn(usize, usize) -> bool, entities: &[Json]) -> Json {
    let scene = drawn([80, 80], |x, y| if y % 79 == 0 || is_solid(x, y) { '#' } else { '.' }, entities);
    let walk = json!({ "gravity": 0, "vertical": true, "jump": false, "speed": 5, "verticalSpeed": 5 });
    with_config(scene, json!({ "crowd": true, "modes": { "walk": walk } }))
}

/// A wall in column 40, with a door in row 40.
fn wall_with_door(x: usize, y: usize) -> bool {
    x == 40 && y != 40
}

fn stack(x: f64, floor: f64, count: u32) -> Vec<Json> {
    (0..count).map(|n| body([x, floor - BODY[1] * f64::from(n + 1)])).collect()
}

/// Each solver at each rate, and that rate.
fn variants(scene: Json) -> impl Iterator<Item = (Json, usize)> {
    each_solver(scene).into_iter().flat_map(|scene| RATES.map(|rate| (with(scene.clone(), "tickRate", rate), rate)))
}

/// How far the two that overlap most do so.
fn overlap_of(game: &Game) -> f64 {
    let sizes = game[KIND].entities().iter().map(|body| size_of(game, *body).unwrap());
    let mut boxes: Vec<_> = game[KIND][POSITION].iter().zip(sizes).collect();
    boxes.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let mut depths = vec![0.0];
    for (n, (a, a_size)) in boxes.iter().enumerate() {
        for (b, b_size) in boxes[n + 1..].iter().take_while(|(b, _)| b[0] < a[0] + a_size[0]) {
            let sides = [0, 1].map(|axis| [a[axis] + a_size[axis] - b[axis], b[axis] + b_size[axis] - a[axis]]);
            depths.extend(sides.into_iter().flatten().min_by(f64::total_cmp));
        }
    }
    depths.into_iter().max_by(f64::total_cmp).unwrap()
}

/// A game whose every step must leave its bodies apart, and out of the tiles.
struct Throng {
    game: Game,
    bodies: Vec<Entity>,
    events: Vec<(Entity, &'static str)>,
}

impl Throng {
    fn new(scene: &Json) -> Self {
        let game = load(scene);
        Self { bodies: game[KIND].entities().to_vec(), game, events: Vec::new() }
    }

    fn hold(&mut self, body: usize, action: &str, value: f32) -> &mut Self {
        self.game.set_action(self.bodies[body], action, value).unwrap();
        self
    }

    /// Each steers its middle at a point, until it is past the wall in column 40, and then on to the right.
    fn steer_at(&mut self, [x, y]: [f64; 2]) -> &mut Self {
        for n in 0..self.bodies.len() {
            let at = self.state(n);
            let way = if at.x > 40.0 { [1.0, 0.0] } else { [x - at.x - 0.35, at.y + 0.45 - y].map(|it| it / 100.0) };
            self.hold(n, "move_x", way[0] as f32).hold(n, "move_y", way[1] as f32);
        }
        self
    }

    #[track_caller]
    fn run(&mut self, ticks: usize) -> &mut Self {
        for _ in 0..ticks {
            self.game.step();
            assert_sound(&self.game);
            let overlap = overlap_of(&self.game);
            assert!(overlap < 1e-4, "two overlap by {overlap} after tick {}", self.game.tick());
            self.events.extend(self.game.events().map(|event| (event.entity(), event.topic())));
        }
        self
    }

    fn state(&self, body: usize) -> State {
        State::of(&self.game, self.bodies[body])
    }

    fn count(&self, body: usize, topic: &str) -> usize {
        self.events.iter().filter(|event| **event == (self.bodies[body], topic)).count()
    }

    #[track_caller]
    fn assert_still(&mut self) {
        let before = self.game[KIND][POSITION].to_vec();
        for _ in 0..20 {
            self.run(1);
            before.iter().enumerate().for_each(|(n, position)| self.state(n).assert_at(*position));
        }
    }
}

#[test]
fn two_that_meet_head_on_stop_flush_at_any_speed() {
    for speed in [8.5, 300.0, 1e5] {
        let scene = side_view(bare, &[body([30.0, FLOOR]), body([40.0, FLOOR])]);
        for (scene, rate) in variants(with_config(scene, json!({ "runSpeed": speed, "runAccel": 10.0 * speed }))) {
            let mut throng = Throng::new(&scene);
            throng.hold(0, "move_x", 1.0).hold(1, "move_x", -1.0).run(rate).assert_still();
            let [left, right] = [0, 1].map(|n| throng.state(n));
            assert_near(right.x - left.x, BODY[0], 1e-6);
            assert!([left, right].iter().all(|it| it.velocity == [0.0; 2] && it.flags == GROUNDED | HIT_WALL));
        }
    }
}

#[test]
fn a_queue_does_not_shove_a_guard_and_is_still() {
    let line: Vec<_> = (0..20).map(|n| body([30.0 - f64::from(n), FLOOR])).collect();
    for (scene, rate) in variants(side_view(bare, &line)) {
        let mut throng = Throng::new(&scene);
        (1..20).for_each(|n| _ = throng.hold(n, "move_x", 1.0));
        throng.run(2 * rate).assert_still();
        (0..20).for_each(|n| throng.state(n).assert_at([30.0 - BODY[0] * n as f64, FLOOR]));
    }
}

#[test]
fn a_guard_on_a_hill_is_not_passed_at_any_speed() {
    let hill = |x: usize, y: usize| match (x + y, x as i64 - y as i64) {
        (68, _) if (35..39).contains(&y) => '/',
        (_, 0) if (35..39).contains(&y) => '\\',
        (69.., ..0) if y >= 35 => '#',
        _ => '.',
    };
    for (guard, speed) in [([31.3, 35.1], 8.5), ([31.3, 35.1], 90.0), ([34.1, 34.1], 90.0), ([37.0, 36.1], 90.0)] {
        let scene = side_view(hill, &[body([20.0, FLOOR]), body([guard[0], guard[1] - 1.0])]);
        for (scene, rate) in variants(with_config(scene, json!({ "runSpeed": speed, "runAccel": 1e4 }))) {
            let mut throng = Throng::new(&scene);
            let post = throng.run(rate).state(1);
            throng.hold(0, "move_x", 1.0).run(3 * rate).assert_still();
            throng.state(1).assert_at([post.x, post.y]);
            let walker = throng.state(0);
            assert!(walker.is(GROUNDED) && (0.69..0.8).contains(&(post.x - walker.x)), "{rate}: {walker:?} {post:?}");
            assert_eq!(throng.count(0, "platformer.landed"), 1);
        }
    }
}

#[test]
fn a_flush_line_that_goes_one_way_is_not_slowed() {
    for way in [-1.0, 1.0] {
        let block: Vec<_> =
            (0..36).map(|n| body([30.0 + BODY[0] * f64::from(n % 6), 30.0 + BODY[1] * f64::from(n / 6)])).collect();
        let scene = top_down(nothing, &block);
        let ends = [true, false].map(|crowd| {
            let mut throng = Throng::new(&with_config(scene.clone(), json!({ "crowd": crowd })));
            (0..36).for_each(|n| _ = throng.hold(n, "move_x", way).hold(n, "move_y", 0.5));
            throng.run(60).game[KIND][POSITION].to_vec()
        });
        assert_eq!(ends[0], ends[1]);
    }
}

#[test]
fn a_fast_body_behind_a_slow_one_takes_its_pace() {
    let slow = json!({ "kind": "platformer", "profile": "slow", "position": [11, FLOOR] });
    let scene = side_view(bare, &[body([10.0, FLOOR]), slow]);
    let mut throng = Throng::new(&with_data(scene, "platformerProfiles", json!([{ "id": "slow", "runSpeed": 3 }])));
    throng.hold(0, "move_x", 1.0).hold(1, "move_x", 1.0).run(60);
    assert_eq!([0, 1].map(|n| throng.state(n).velocity), [[3.0, 0.0]; 2]);
    assert_near(throng.state(1).x - throng.state(0).x, BODY[0], 1e-9);
}

#[test]
fn crowd_push_is_the_share_of_a_stride_that_a_body_gives_way_by() {
    for share in [0.25, 1.0] {
        let crates = json!([{ "id": "crate", "crowdPush": share }]);
        let load = json!({ "kind": "platformer", "profile": "crate", "position": [10.7, FLOOR] });
        let scene = side_view(|x, _| if x == 30 { '#' } else { '.' }, &[body([10.0, FLOOR]), load, body([10.7, 37.2])]);
        for (scene, rate) in variants(with_data(scene, "platformerProfiles", crates)) {
            let mut throng = Throng::new(&scene);
            let from = throng.run(2).hold(0, "move_x", 1.0).run(rate).state(1).x;
            assert_near(throng.run(rate).state(1).x - from, 8.5 * share, 1e-6);
            throng.run(9 * rate).assert_still();
            throng.state(0).assert_at([28.6, FLOOR]);
            throng.state(1).assert_at([29.3, FLOOR]);
            throng.state(2).assert_at([29.3, 37.2]);
        }
    }
}

#[test]
fn a_profile_stays_out_of_the_crowd() {
    let coin = json!({ "kind": "platformer", "profile": "coin", "position": [12, FLOOR] });
    let scene = side_view(bare, &[body([10.0, FLOOR]), coin, body([15.0, FLOOR])]);
    let mut game = load(&with_data(scene, "platformerProfiles", json!([{ "id": "coin", "crowd": false }])));
    game.set_action(game[KIND].entities()[0], "move_x", 1.0).unwrap();
    game.step();
    assert_eq!(game.events().filter(|event| event.topic() == "platformer.landed").count(), 3);
    run(&mut game, 60);
    game[KIND][POSITION].iter().zip([14.3, 12.0, 15.0]).for_each(|(position, x)| assert_near(position[0], x, 1e-9));
}

#[test]
fn a_body_lands_on_a_head_once_and_jumps_from_it() {
    for (scene, rate) in variants(side_view(bare, &[body([10.3, 20.0]), body([10.0, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        let mut speeds = Vec::new();
        for _ in 0..2 * rate {
            let faller = throng.run(1).bodies[0];
            let events = throng.game.events().filter(|event| event.entity() == faller);
            speeds.extend(events.filter_map(|event| event.get::<Landed>()).map(|landed| landed.speed));
        }
        assert_eq!(speeds, [28.0]);
        throng.assert_still();
        throng.state(0).assert_at([10.3, FLOOR - BODY[1]]);
        assert_eq!((throng.state(0).flags, throng.state(0).velocity), (GROUNDED, [0.0; 2]));
        assert!(throng.hold(0, "jump", 1.0).run(1).state(0).is(JUMPED));
        assert_eq!(throng.run(2 * rate).count(0, "platformer.landed"), 2);
    }
}

#[test]
fn a_head_gives_coyote_time_and_air_jumps_back() {
    let scene = side_view(bare, &[body([10.0, 30.0]), body([10.0, FLOOR])]);
    let mut throng = Throng::new(&with_config(scene.clone(), json!({ "airJumps": 1 })));
    throng.run(5).hold(0, "jump", 1.0).run(1);
    assert_eq!(throng.game[KIND][AIR_JUMPS], [1, 0]);
    assert_eq!(throng.run(120).game[KIND][AIR_JUMPS], [0, 0]);

    let mut throng = Throng::new(&scene);
    throng.run(60).hold(0, "move_x", 1.0);
    while throng.run(1).state(0).is(GROUNDED) {}
    assert!(throng.run(2).hold(0, "jump", 1.0).run(1).state(0).is(JUMPED));
}

#[test]
fn one_that_jumps_under_another_bumps_its_head() {
    let mut throng = Throng::new(&side_view(bare, &stack(10.0, 39.0, 2)));
    throng.run(5).hold(0, "jump", 1.0).assert_still();
    assert_eq!([throng.count(0, "platformer.jumped"), throng.count(1, "platformer.landed")], [1, 1]);
}

#[test]
fn a_stack_is_carried_over_a_hill_by_the_one_that_walks() {
    let mound = |x: usize, y: usize| if y == 38 { "/##\\".chars().nth(x.wrapping_sub(15)).unwrap_or('.') } else { '.' };
    for (scene, rate) in variants(side_view(mound, &stack(10.0, 39.0, 6))) {
        let mut throng = Throng::new(&scene);
        throng.run(3).assert_still();
        throng.hold(0, "move_x", 1.0);
        for _ in 0..2 * rate {
            let base = throng.run(1).state(0);
            (1..6).for_each(|n| throng.state(n).assert_at([base.x, base.y - BODY[1] * n as f64]));
        }
        assert!(throng.state(0).x > 26.0);
        assert!((0..6).all(|n| throng.count(n, "platformer.landed") == 1), "{rate}: {:?}", throng.events);
    }
}

#[test]
fn a_stack_is_carried_however_far_a_rider_would_fall_in_a_step() {
    let mound = |x: usize, y: usize| if y == 38 { "/##\\".chars().nth(x.wrapping_sub(15)).unwrap_or('.') } else { '.' };
    for (rate, gravity) in [(4, 50), (5, 50), (6, 50), (7, 50), (10, 100), (10, 1000), (30, 1000)] {
        for (ground, scene) in
            [("flat", side_view(bare, &stack(10.0, 39.0, 4))), ("mound", side_view(mound, &stack(10.0, 39.0, 4)))]
        {
            for scene in each_solver(with(with_config(scene, json!({ "gravity": gravity })), "tickRate", rate)) {
                let mut throng = Throng::new(&scene);
                throng.run(3);
                for way in [1.0, -1.0] {
                    throng.hold(0, "move_x", way);
                    for _ in 0..2 * rate {
                        let base = throng.run(1).state(0);
                        for n in 1..4 {
                            let rider = throng.state(n);
                            let off = (rider.x - base.x).abs() + (rider.y + BODY[1] * n as f64 - base.y).abs();
                            assert!(off < 1e-6, "{ground}, {rate} Hz, {gravity}: {n} is {off} off at {}", base.x);
                        }
                    }
                    assert!(way < 0.0 || throng.state(0).x > 25.0);
                }
                assert!((1..4).all(|n| throng.count(n, "platformer.landed") == 1), "{rate}: {:?}", throng.events);
            }
        }
    }
}

#[test]
fn a_stack_rides_every_sort_of_mover() {
    for sort in ["ghost", "pushes", "oneWay"] {
        let swing = |tick: f64| 20.0 - (tick.clamp(5.0, 85.0) - 45.0).abs() / 2.0;
        let mut lift = mover([3.0, 0.5], 99, |tick| [9.0 + swing(tick), 35.0 - swing(tick)]);
        lift["pushes"] = json!(sort == "pushes");
        lift["oneWay"] = json!(sort == "oneWay");
        for scene in each_solver(side_view(bare, &[stack(10.0, 35.0, 5), vec![lift]].concat())) {
            let mut throng = Throng::new(&scene);
            for _ in 0..99 {
                let [x, y] = throng.run(1).game["mover"][lockstride::physics::mover::POSITION][0];
                (0..5).for_each(|n| throng.state(n).assert_at([x + 1.0, y - BODY[1] * (n + 1) as f64]));
            }
            assert!((0..5).all(|n| throng.count(n, "platformer.landed") == 1), "{sort}: {:?}", throng.events);
        }
    }
}

#[test]
fn a_mover_pushes_a_row_and_crushes_the_first_when_that_has_no_room() {
    let mut ram = mover([1.0, 2.0], 200, |tick| [8.0 + tick / 10.0, 37.0]);
    ram["pushes"] = json!(true);
    let entities = [body([10.0, FLOOR]), body([11.0, FLOOR]), body([12.0, FLOOR]), ram];
    let mut throng = Throng::new(&side_view(|x, _| if x == 20 { '#' } else { '.' }, &entities));
    throng.run(60);
    (0..3).for_each(|n| throng.state(n).assert_at([14.9 + BODY[0] * n as f64, FLOOR]));
    let crush = (0..60).find_map(|_| throng.run(1).game.events().find_map(|event| event.get::<Crushed>()));
    assert_eq!(crush.map(|crush| crush.against), Some(throng.bodies[1]));
    assert!(throng.state(0).is(CRUSHED));
    throng.state(2).assert_at([19.3, FLOOR]);
}

#[test]
fn a_lift_presses_no_stack_into_a_ceiling() {
    for pushes in [false, true] {
        let lift =
            with(mover([3.0, 0.5], 99, |tick| [9.0, 35.0 - (tick - 2.0).clamp(0.0, 90.0) / 20.0]), "pushes", pushes);
        let entities = [stack(10.0, 35.0, 3), vec![lift]].concat();
        let mut throng = Throng::new(&side_view(|_, y| if y == 30 { '#' } else { '.' }, &entities));
        throng.run(29).state(2).assert_at([10.0, 31.0]);
        throng.run(200).assert_still();
        assert_eq!(throng.count(0, "platformer.crushed"), usize::from(pushes));
    }
}

#[test]
fn a_body_that_drops_through_a_plank_lands_on_the_one_under_it() {
    let plank = |_, y| if y == 37 { '-' } else { '.' };
    for (scene, rate) in variants(side_view(plank, &[body([10.0, 36.1]), body([10.2, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        throng.run(2).hold(0, "move_down", 1.0).run(rate).state(0).assert_at([10.0, FLOOR - BODY[1]]);
    }
}

#[test]
fn stacks_and_queues_hold_at_any_size_and_far_from_the_origin() {
    for (side, origin) in [(0.002, 0.0), (9.0, 0.0), (0.7, 1e6)] {
        let at = |x: f64, y: f64| body([origin + 30.0 + x * side, origin + 39.0 - y * side]);
        let scene = side_view(bare, &[at(0.0, 1.0), at(0.0, 2.5), at(2.0, 1.0), at(-2.0, 1.0)]);
        let mut scene = with_config(scene, json!({ "size": [side, side] }));
        scene["level"]["origin"] = json!([origin as i32, origin as i32]);
        let mut game = load(&scene);
        run(&mut game, 60);
        [0, 3].into_iter().for_each(|n| game.set_action(game[KIND].entities()[n], "move_x", 1.0).unwrap());
        run(&mut game, 200);
        for (body, [x, y]) in game[KIND].entities().iter().zip([[1.0, 1.0], [1.0, 2.0], [2.0, 1.0], [0.0, 1.0]]) {
            let state = State::of(&game, *body);
            assert_near(state.x, origin + 30.0 + x * side, 1e-4);
            assert_near(state.y, origin + 39.0 - y * side, 1e-4);
            assert!(state.is(GROUNDED) && !state.is(LANDED), "{side}: {state:?}");
        }
    }
}

#[test]
fn a_climber_is_stopped_by_one_above_and_lands_on_one_below() {
    let ladder = |x: usize, y: usize| if x == 10 && (20..39).contains(&y) { 'H' } else { '.' };
    for (scene, rate) in variants(side_view(ladder, &stack(10.15, 39.0, 2))) {
        let mut throng = Throng::new(&scene);
        throng.hold(0, "move_up", 1.0).hold(1, "move_up", 1.0).run(rate);
        throng.state(0).assert_at([10.15, FLOOR - 5.0]);
        throng.hold(1, "move_up", 0.0).run(1).assert_still();
        assert!(throng.state(0).is(CLIMBING) && throng.state(1).is(CLIMBING));
        throng.hold(0, "move_up", 0.0).hold(1, "move_down", 1.0).run(2).assert_still();
        assert!(throng.state(0).is(CLIMBING) && throng.state(1).is(GROUNDED));
    }
}

#[test]
fn one_that_crouches_under_another_stays_low() {
    let scene = with_config(side_view(bare, &stack(10.0, 39.0, 2)), json!({ "crouchHeight": 0.5 }));
    let mut throng = Throng::new(&scene);
    throng.run(2).hold(0, "move_down", 1.0).run(30).hold(0, "move_down", 0.0).assert_still();
    assert!(throng.state(0).is(CROUCHED));
    throng.state(1).assert_at([10.0, 37.6]);
    throng.hold(1, "move_x", 1.0).run(30).state(0).assert_at([10.0, FLOOR]);
}

#[test]
fn spikes_that_a_guard_keeps_a_body_from_do_not_hurt_it() {
    let spikes = |x: usize, y: usize| if [x, y] == [12, 38] { '^' } else { '.' };
    for (scene, rate) in variants(side_view(spikes, &[body([10.0, FLOOR]), body([11.999, FLOOR])])) {
        let mut throng = Throng::new(&scene);
        throng.hold(0, "move_x", 1.0).run(rate);
        assert_eq!([0, 1].map(|n| throng.count(n, "platformer.hazard")), [0, 1]);
        assert!(!throng.state(0).is(IN_HAZARD));
        assert_eq!(throng.hold(1, "move_x", 1.0).run(rate).count(0, "platformer.hazard"), 1);
    }
}

#[test]
fn a_stomp_and_a_bump_are_touches() {
    for (start, way, side) in [([10.2, 30.0], 0.0, Touched::BOTTOM), ([7.0, FLOOR], 1.0, Touched::RIGHT)] {
        let player = with(body(start), "touches", true);
        let mut throng = Throng::new(&side_view(bare, &[player, body([10.0, FLOOR])]));
        throng.hold(0, "move_x", way);
        let mut touches = Vec::new();
        for _ in 0..90 {
            touches.extend(throng.run(1).game.events().filter_map(|event| event.get::<Touched>()));
        }
        assert_eq!(Vec::from_iter(touches.iter().map(|it| (it.other, it.side))), [(throng.bodies[1], side)]);
    }
}

#[test]
fn a_top_down_body_slides_along_another_and_does_not_ride_it() {
    let mut throng = Throng::new(&top_down(nothing, &[body([10.0, 10.0]), body([10.3, 10.9])]));
    throng.hold(0, "move_x", 1.0).hold(0, "move_y", -1.0).run(10);
    let slider = throng.state(0);
    assert!(slider.y == 10.0 && slider.velocity[0] > 3.5 && slider.velocity[1] == 0.0 && slider.flags == 0);
    assert!(throng.run(30).state(0).y > 11.0);
    throng.state(1).assert_at([10.3, 10.9]);
}

#[test]
fn a_mirrored_pair_gets_through_a_door() {
    for [first, second] in [[37.05, 43.05], [43.05, 37.05], [39.6, 40.5]] {
        for (scene, rate) in variants(top_down(wall_with_door, &[body([38.0, first]), body([38.0, second])])) {
            let mut throng = Throng::new(&scene);
            (0..5 * rate).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
            assert!((0..2).all(|n| throng.state(n).x > 41.0), "{rate}: {:?}", throng.game[KIND][POSITION].to_vec());
        }
    }
}

#[test]
fn a_mirrored_pair_that_corrects_corners_gets_through_a_door() {
    let mut stuck = Vec::new();
    for (axis, way) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
        let turned = |[a, b]: [f64; 2]| if axis == 0 { [a, b] } else { [b, a] };
        let is_solid = |x, y| if axis == 0 { wall_with_door(x, y) } else { wall_with_door(y, x) };
        for (correction, size) in [(0.05, BODY), (0.3, BODY), (0.3, [0.6; 2]), (0.5, BODY), (2.0, BODY)] {
            let get_through = |asides: &[f64], rate: usize| {
                let middles = asides.iter().map(|aside| turned([40.5 - 1.5 * way, 40.5 + aside]));
                let bodies: Vec<_> = middles.map(|[x, y]| body([x - size[0] / 2.0, y - size[1] / 2.0])).collect();
                let config = json!({ "cornerCorrection": correction, "size": size });
                each_solver(with(with_config(top_down(is_solid, &bodies), config), "tickRate", rate)).map(|scene| {
                    let mut throng = Throng::new(&scene);
                    for (n, aside) in asides.iter().enumerate() {
                        let [x, y] = turned([way, -aside.signum()]);
                        throng.hold(n, "move_x", x as f32).hold(n, "move_y", -y as f32);
                    }
                    throng.run(3 * rate).game[KIND][POSITION].iter().filter(|at| (at[axis] - 40.0) * way > 1.0).count()
                })
            };
            // With a longer stride, it is luck whether one finds the door.
            for rate in RATES.into_iter().filter(|rate| 5.0 / *rate as f64 <= 2.0 * correction) {
                for apart in [1.0, 1.3, 2.0, -2.0] {
                    let [one, other, both] =
                        [&[apart][..], &[-apart], &[-apart, apart]].map(|it| get_through(it, rate));
                    // In a wall that runs across, even a lone body can be corrected back out of the door, by where
                    // its strides fall. So there only a pair that wedges counts.
                    let least = |n: usize| if axis == 0 { 2 } else { one[n] * other[n] };
                    if (0..both.len()).any(|n| both[n] < least(n)) {
                        stuck.push((axis, way, correction, size, apart, rate));
                    }
                }
            }
        }
    }
    assert!(stuck.is_empty(), "{stuck:?}");
}

#[test]
fn a_dense_crowd_keeps_flowing_through_a_door() {
    let block: Vec<_> = (0..200).map(|n| body([39.0 - f64::from(n / 20), 30.55 + f64::from(n % 20)])).collect();
    for scene in each_solver(top_down(wall_with_door, &block)) {
        let mut throng = Throng::new(&scene);
        let mut through = 0;
        while !throng.bodies.is_empty() {
            (0..120).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
            let past: Vec<_> = throng.bodies.extract_if(.., |body| State::of(&throng.game, *body).x > 41.0).collect();
            assert!(!past.is_empty(), "it jams after {through}");
            through += past.len();
            past.into_iter().for_each(|body| throng.game.despawn(body).unwrap());
        }
        assert!(throng.game.tick() < 200 * 45, "it takes {} ticks", throng.game.tick());
    }
}

#[test]
fn a_guard_in_a_door_holds_a_crowd_which_comes_to_rest() {
    let mut entities: Vec<_> = (0..60).map(|n| body([38.0 - f64::from(n / 10), 35.55 + f64::from(n % 10)])).collect();
    entities.push(body([40.0, 40.05]));
    let mut throng = Throng::new(&top_down(wall_with_door, &entities));
    let guard = throng.bodies.pop().unwrap();
    (0..600).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
    State::of(&throng.game, guard).assert_at([40.0, 40.05]);
    let before = throng.game[KIND][POSITION].to_vec();
    (0..30).for_each(|_| _ = throng.steer_at([40.5, 40.5]).run(1));
    for (n, [x, y]) in before.into_iter().take(60).enumerate() {
        assert_near(throng.state(n).x, x, 0.02);
        assert_near(throng.state(n).y, y, 0.02);
    }
}

#[test]
fn a_heap_comes_apart_and_shoves_nobody() {
    let heap = |count: u32, position| with(body(position), "count", count);
    for scene in [
        top_down(nothing, &[body([41.0, 40.0]), heap(2000, [40.0, 40.0])]),
        side_view(bare, &[body([41.0, FLOOR]), heap(300, [40.0, FLOOR])]),
    ] {
        let mut throng = Throng::new(&scene);
        let bystander = throng.state(0);
        run(&mut throng.game, 400);
        throng.run(1).assert_still();
        throng.state(0).assert_at([bystander.x, bystander.y]);
    }
}

#[test]
fn two_that_overlap_a_little_part_the_short_way() {
    let mut throng = Throng::new(&side_view(bare, &[body([10.0, FLOOR]), body([9.4, FLOOR])]));
    throng.run(2).state(0).assert_at([10.0, FLOOR]);
    throng.state(1).assert_at([9.3, FLOOR]);
}

#[test]
fn one_that_is_teleported_into_a_guard_leaves_it_in_place() {
    let mut throng = Throng::new(&side_view(bare, &[body([10.0, FLOOR]), body([20.0, FLOOR])]));
    let player = throng.run(2).bodies[0];
    throng.game.call("platformer.teleport", Some(player), &[Value::of(&[19.8, FLOOR])]).unwrap();
    run(&mut throng.game, 30);
    throng.run(1).state(1).assert_at([20.0, FLOOR]);
    assert!(throng.state(0).x < 20.0);
}

/// Wanderers of three sizes among movers or hills, of which some can be pushed and some crouch.
fn motley(mut scene: Json, seed: u64) -> Json {
    let profiles = json!([
        { "id": "giant", "size": [1.6, 1.9], "solver": "swept", "cornerCorrection": 0.3 },
        { "id": "imp", "size": [0.3, 0.4], "runSpeed": 20, "crowdPush": 0.7, "airJumps": 1 },
    ]);
    let entities = scene["entities"].as_array_mut().unwrap();
    entities.extend([with(bots(40), "profile", "giant"), with(bots(200), "profile", "imp")]);
    with_config(with(with_data(scene, "platformerProfiles", profiles), "seed", seed), json!({ "crowd": true }))
}

#[test]
fn a_crowd_is_the_same_on_every_path() {
    let flags = assert_same_on_every_path(&motley(traffic(600, 60, 100), 1), 60, |_| ());
    assert_eq!(flags & (LANDED | HIT_WALL | JUMPED), LANDED | HIT_WALL | JUMPED);
}

#[test]
fn a_crowd_is_the_same_in_any_order_of_rows_and_on_any_threads() {
    let mut scene = motley(traffic(2500, 60, 100), 2);
    let dummies = json!({ "kind": "platformer", "count": 900, "position": [9, -50] });
    scene["entities"].as_array_mut().unwrap().insert(0, dummies);
    let ends = [false, true].map(|is_reversed| {
        let mut game = load(&scene);
        game.set_threads(1 + usize::from(is_reversed)).unwrap();
        let mut dummies = game[KIND].entities().to_vec();
        let bodies = dummies.split_off(900);
        if is_reversed {
            dummies.reverse();
        }
        dummies.into_iter().for_each(|dummy| game.despawn(dummy).unwrap());
        run(&mut game, 100);
        (game[KIND].entities().to_vec(), Vec::from_iter(bodies.into_iter().map(|body| State::of(&game, body))))
    });
    assert_ne!(ends[0].0, ends[1].0);
    assert_eq!(ends[0].1, ends[1].1);
}

#[test]
fn crowd_push_is_from_zero_to_one() {
    assert!(refusal(&with_config(side_view(bare, &[]), json!({ "crowdPush": 1.5 }))).contains("crowdPush"));
    let mut game = load(&side_view(bare, &[]));
    assert!(game.register("platformerProfiles", &Value::of(&json!({ "id": "a", "crowdPush": -1 }))).is_err());
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn bodies_that_are_apart_stay_apart(
        seed in 0..1000_u64, rate in prop::sample::select(&RATES), is_hilly: bool, speed in 5.0..200.0, push in 0..2,
    ) {
        let mut scene = traffic(500, 150, 400);
        if is_hilly {
            scene["level"] = hilly(1)["level"].take();
        }
        let scene = with_config(motley(scene, seed), json!({ "runSpeed": speed, "crowdPush": push }));
        let mut throng = Throng::new(&with(scene, "tickRate", rate));
        while overlap_of(&throng.game) > 1e-5 {
            throng.game.step();
            prop_assert!(throng.game.tick() < 250, "they do not come apart");
        }
        throng.run(150);
    }

    #[test]
    fn any_few_get_through_a_door_in_a_wall_that_runs_across(
        rate in prop::sample::select(&RATES[1..]), places in prop::collection::vec([30.0..50.0, 32.0..39.0], 2..25),
    ) {
        let entities: Vec<_> = places.into_iter().map(body).collect();
        let mut throng = Throng::new(&top_down(|x, y| wall_with_door(y, x), &entities));
        run(&mut throng.game, rate / 2);
        while throng.game[KIND][POSITION].iter().any(|position| position[1] < 41.0) {
            for n in 0..entities.len() {
                let at = throng.state(n);
                let way = if at.y > 40.0 { [0.0, -1.0] } else { [40.15 - at.x, at.y - 40.55].map(|it| it / 100.0) };
                throng.hold(n, "move_x", way[0] as f32).hold(n, "move_y", way[1] as f32);
            }
            prop_assert!(throng.run(1).game.tick() < 40 * rate as u64, "{:?}", throng.game[KIND][POSITION].to_vec());
        }
    }

    #[test]
    fn nobody_in_a_corridor_swaps_places(
        rate in prop::sample::select(&RATES),
        push in 0.0..1.0,
        knocks in prop::collection::vec((0..12_usize, -2000.0..2000.0), 60),
    ) {
        let line: Vec<_> = (0..12).map(|n| body([20.0 + 3.0 * f64::from(n), FLOOR])).collect();
        let scene = side_view(|_, y| if y == 37 { '#' } else { '.' }, &line);
        let mut throng = Throng::new(&with(with_config(scene, json!({ "crowdPush": push })), "tickRate", rate));
        for (body, speed) in knocks {
            throng.game.set(throng.bodies[body], VELOCITY, [speed, 0.0]).unwrap();
            prop_assert!(throng.run(1).game[KIND][POSITION].is_sorted_by_key(|position| position[0]));
        }
    }
}
