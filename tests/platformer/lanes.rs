//! Each pass of the vector path gives the bits of the scalar step, on levels that are full of what it is for.

use lockstride::physics::box_solver::{Scene, Settings, VectorKernel, VectorSolver};
use lockstride::physics::platformer::{
    CARRIER, CLIMBING, CRUSHED, GROUNDED, IN_GOAL, IN_HAZARD, KIND, POSITION, PROFILE, ROOT_MOTION, VELOCITY,
    WALL_LEFT, WALL_RIGHT,
};
use lockstride::spatial::lanes::fearless_simd::{Simd, prelude::*};
use lockstride::spatial::lanes::{Lanes, Wide};
use lockstride::{Entity, Game, Input, Name, Random};
use lockstride_scenes::platformer::{bots, drawn, mover};
use lockstride_scenes::{Json, json, load};
use proptest::prelude::*;

use crate::support::{assert_same_on_every_path, call, seeded, tuned, with};

const SIZE: [usize; 2] = [40, 20];
const TICKS: usize = 100;

/// A number from 0 to 1.
fn roll(seed: u64, what: &str, index: usize) -> f64 {
    Random::new(seed, index as u64, Name::new(what)).unit(Entity::NONE)
}

/// 200 bodies, half of them bots, among small blocks of some glyphs. They have some profiles, in no order.
fn crowd_among(seed: u64, glyphs: &str, profiles: &[Json]) -> Json {
    let glyph = |x: usize, y: usize| {
        let pick = roll(seed, "tiles", x / 2 * 64 + y / (1 + x / 2 % 2)) * glyphs.len() as f64;
        if y == SIZE[1] - 1 { '#' } else { glyphs.as_bytes()[pick as usize].into() }
    };
    let body = |row: usize| {
        let place = [roll(seed, "x", row) * 34.0, roll(seed, "y", row) * 13.0];
        let body = if row.is_multiple_of(2) { bots(1) } else { json!({ "kind": "platformer" }) };
        let profile = &profiles[(roll(seed, "profile", row) * profiles.len() as f64) as usize];
        with(with(body, "position", json!(place)), "profile", profile["id"].clone())
    };
    let mut scene = drawn(SIZE, glyph, &Vec::from_iter((0..200).map(body)));
    scene["data"]["platformerProfiles"] = json!(profiles);
    scene
}

/// Plain ones, which differ in all that a plain body can.
fn plain_profiles(seed: u64, count: usize) -> Vec<Json> {
    let profile = |index: usize| {
        let within = |what: &str, least: f64, most: f64| least + (most - least) * roll(seed, what, index);
        // Whole sizes fit their gaps exactly.
        let side = |what: &str| if index % 3 == 1 { within(what, 1.0, 2.5).floor() } else { within(what, 0.2, 1.6) };
        json!({
            "id": format!("sort{index}"), "size": [side("width"), side("height")],
            "solver": if within("solver", 0.0, 1.0) < 0.2 { "swept" } else { "axis" },
            "runSpeed": within("speed", 4.0, 30.0), "runAccel": within("accel", 20.0, 200.0),
            "airFriction": within("friction", 0.0, 30.0), "gravity": within("gravity", 20.0, 80.0),
            "maxFall": within("fall", 10.0, 70.0), "jumpSpeed": within("jump", 8.0, 25.0),
            "coyote": within("coyote", 0.0, 0.2), "jumpBuffer": within("buffer", 0.0, 0.2),
            "climbSpeed": within("climb", 2.0, 20.0), "dropThrough": within("drop", 0.0, 1.0) < 0.8,
            "maxSlope": within("slope", 30.0, 70.0), "stepHeight": within("step", 0.0, 0.6),
        })
    };
    (0..count).map(profile).collect()
}

/// Now and then each body gets other buttons, and a heading or none. All stay plain.
fn press(game: &mut Game) {
    let random = game.random(Name::new("input"));
    for body in game[KIND].entities().to_vec().into_iter().filter(|body| random.unit(*body) < 0.08) {
        let bits = random.bits(body);
        let mut input = Input { buttons: u64::from(bits & (bits >> 8 | 6) & 7), ..Input::default() };
        input.axes[0] = [0.0, 0.0, -1.0, 1.0][bits as usize >> 30];
        game.set_input(body, input).unwrap();
    }
}

/// Of every sort, which swing at up to a third of a tile a tick. Every fourth stands still on the grid.
fn movers(seed: u64, count: usize) -> impl Iterator<Item = Json> {
    (0..count).map(move |index| {
        let die = |what: &str| roll(seed, what, index);
        let start = [die("left") * 38.0, 4.0 + die("top") * 15.0];
        let speed = [die("across") - 0.5, die("down") - 0.5].map(|part| part * die("pace") * 0.6);
        let at = |tick: f64| match index % 4 {
            0 => start.map(f64::floor),
            way => [0, 1].map(|axis| start[axis] + speed[axis] * (way >> axis & 1) as f64 * (tick % 60.0 - 30.0).abs()),
        };
        let mut mover =
            mover([[2.0, 0.5], [0.7, 0.9], [3.0, 1.0], [1.0, 2.0], [4.0, 0.1]][index % 5], TICKS as u32, at);
        mover["pushes"] = json!(index % 3 == 1);
        mover["oneWay"] = json!(index % 3 == 2);
        mover
    })
}

/// Now and then a rider is put in the place of another body, or gets another of so many profiles. It keeps its carrier.
fn displace_riders(game: &mut Game, profiles: usize) {
    let random = game.random(Name::new("displace"));
    let bodies = game[KIND].entities().to_vec();
    for (row, &body) in bodies.iter().enumerate() {
        let other = random.bits(body) as usize % bodies.len();
        match random.fork(1).unit(body) {
            _ if game[KIND][CARRIER][row] == Entity::NONE => {}
            ..0.1 => game.set(body, POSITION, game[KIND][POSITION][other]).unwrap(),
            ..0.15 => game.set(body, PROFILE, (other % profiles) as u8).unwrap(),
            _ => {}
        }
    }
}

/// Enough to fill vectors, all in one place.
fn twins(position: [f64; 2]) -> Json {
    json!({ "kind": "platformer", "count": 8, "position": position })
}

#[test]
fn a_rider_that_is_put_before_a_slope_is_still_carried() {
    let glyph = |x, y| {
        if y == 19 {
            '#'
        } else if [x, y] == [30, 18] {
            '/'
        } else {
            '.'
        }
    };
    let lift = mover([6.0, 0.5], 20, |tick| [10.0 - 0.2 * tick, 10.0]);
    assert_same_on_every_path(&drawn(SIZE, glyph, &[twins([11.0, 9.1]), lift]), 8, |game| {
        if game.tick() == 5 {
            assert_ne!(game[KIND][CARRIER][0], Entity::NONE);
            game.write(KIND, POSITION, 0, &[[29.29, 18.1]; 8]).unwrap();
            game.write(KIND, VELOCITY, 0, &[[3.0, 0.0]; 8]).unwrap();
        }
    });
}

#[test]
fn a_fast_climber_that_root_motion_slows_stops_at_a_plank() {
    let glyph = |x, y| {
        if y == 10 {
            '-'
        } else if x == 5 {
            'H'
        } else {
            '.'
        }
    };
    let scene = tuned(drawn(SIZE, glyph, &[twins([5.15, 9.05])]), json!({ "climbSpeed": 66 }));
    assert_same_on_every_path(&scene, 2, |game| {
        for body in game[KIND].entities().to_vec() {
            game.set(body, ROOT_MOTION, [-20.0; 2]).unwrap();
            game.set_action(body, "move_down", 1.0).unwrap();
            game.set_action(body, "move_x", 1.0).unwrap();
        }
    });
}

/// Whether the vector solver would leave a climber with this corner to the scalar step, on its way up.
struct OpeningProbe([f64; 2], bool);

impl VectorKernel for OpeningProbe {
    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, solver: &mut VectorSolver<'_, S>) {
        let stride = Wide::splat(simd, 0.1);
        let all = !stride.below(stride);
        solver.begin(&[self.0; 8], &[], &[]);
        self.1 = solver.may_have_opening(0..Wide::<S>::LEN, all, !all, stride).any_true();
    }
}

#[test]
fn a_climber_of_any_width_stays_in_its_vector_until_a_mover_is_in_its_way() {
    let pusher = with(mover([2.0, 1.0], 2, |_| [5.83, 5.0]), "pushes", true);
    let mut game = load(&drawn(SIZE, |x, _| if x == 5 { 'H' } else { '.' }, &[pusher]));
    game.step();
    for (width, y) in [0.7, 1.6].into_iter().flat_map(|width| [(width, 6.2), (width, 15.0)]) {
        let mut probe = OpeningProbe([5.5 - width / 2.0, y], y < 7.0);
        Scene::of(&game).in_vectors(&[Settings::new([width, 0.9], 45.0)], &[], &mut probe);
        assert_eq!(probe.1, y < 7.0, "{width} wide at {y}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn ladders_among_movers_are_climbed_as_by_the_scalar_step(seed: u64, profiles in 1..4_usize) {
        let mut scene = crowd_among(seed, "#HHHH-......", &plain_profiles(seed, profiles));
        scene["entities"].as_array_mut().unwrap().extend(movers(seed, 30));
        prop_assert_ne!(assert_same_on_every_path(&scene, TICKS, press) & CLIMBING, 0);
    }

    #[test]
    fn hazards_and_goals_are_entered_as_by_the_scalar_step(seed: u64, profiles in 1..4_usize) {
        let scene = crowd_among(seed, "##^^XX-.......", &plain_profiles(seed, profiles));
        let flags = assert_same_on_every_path(&scene, TICKS, press);
        prop_assert_eq!(flags & (IN_HAZARD | IN_GOAL), IN_HAZARD | IN_GOAL);
    }

    #[test]
    fn slopes_are_walked_and_walls_felt_as_by_the_scalar_step(seed: u64, profiles in 1..4_usize) {
        let scene = crowd_among(seed, "###//\\\\..........", &plain_profiles(seed, profiles));
        let flags = assert_same_on_every_path(&scene, TICKS, press);
        prop_assert_eq!(flags & (WALL_LEFT | WALL_RIGHT), WALL_LEFT | WALL_RIGHT);
    }

    #[test]
    fn tiles_that_an_edit_brings_are_sensed_as_by_the_scalar_step(seed: u64) {
        let scene = crowd_among(seed, "#.....", &plain_profiles(seed, 2));
        let flags = assert_same_on_every_path(&scene, TICKS, |game| {
            let tick = game.tick() as usize;
            let tile = ["hazard", "ladder", "empty", "goal", "oneWay"][tick % 5];
            let corner = [(roll(seed, "column", tick) * 38.0) as u32, (roll(seed, "row", tick) * 18.0) as u32];
            call(game, "physics.tiles.set", json!([corner, tile, [2, 2]]));
            press(game);
        });
        prop_assert_eq!(flags & (IN_HAZARD | IN_GOAL | CLIMBING), IN_HAZARD | IN_GOAL | CLIMBING);
    }

    #[test]
    fn ladders_and_planks_are_used_as_by_the_scalar_step(seed: u64, profiles in 1..4_usize, has_slopes: bool) {
        let glyphs = if has_slopes { "##HHHH--/\\......" } else { "##HHHH--......" };
        let scene = crowd_among(seed, glyphs, &plain_profiles(seed, profiles));
        prop_assert_ne!(assert_same_on_every_path(&scene, TICKS, press) & CLIMBING, 0);
    }

    #[test]
    fn mixed_profiles_move_as_by_the_scalar_step(seed: u64, odd_one in 0..6_usize) {
        let mut profiles = plain_profiles(seed, 6);
        let oddities = [
            json!({}),
            json!({ "size": [5.5, 0.8] }),
            json!({ "stepHeight": 1 }),
            json!({ "airJumps": 2, "wallJump": [9, 13], "wallSlideSpeed": 3, "ledgeGrab": true }),
            json!({ "analogSpeed": true, "cornerCorrection": 0.4, "crouchHeight": 0.3 }),
            json!({ "fallGravity": 1.5, "apexGravity": 0.5 }),
        ];
        for (key, value) in oddities[odd_one].as_object().unwrap() {
            profiles[5][key] = value.clone();
        }
        let scene = crowd_among(seed, "##/\\H-^...........", &profiles);
        prop_assert_ne!(assert_same_on_every_path(&scene, TICKS, press) & GROUNDED, 0);
    }

    #[test]
    fn movers_carry_push_and_stop_as_in_the_scalar_step(seed: u64, profiles in 1..4_usize, is_cluttered: bool) {
        let glyphs = if is_cluttered { "##-H^/.................." } else { "#-.........." };
        let profiles = plain_profiles(seed, profiles);
        let mut scene = crowd_among(seed, glyphs, &profiles);
        scene["entities"].as_array_mut().unwrap().extend(movers(seed, 90));
        let has_ridden = std::cell::Cell::new(false);
        let flags = assert_same_on_every_path(&scene, TICKS, |game| {
            has_ridden.set(has_ridden.get() || game[KIND][CARRIER].iter().any(|carrier| *carrier != Entity::NONE));
            displace_riders(game, profiles.len() + 1);
            press(game);
        });
        prop_assert!(has_ridden.get() && flags & CRUSHED != 0);
    }
}
