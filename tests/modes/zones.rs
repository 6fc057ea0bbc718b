//! Zones and their events.

use std::collections::BTreeSet;

use lockstride::Name;
use lockstride::modes::Zones;
use lockstride::modes::character::POSITION;
use proptest::prelude::*;

use crate::play::*;

#[test]
fn a_thin_zone_is_entered_and_left_at_any_speed_and_one_behind_a_wall_is_not() {
    // The second height is that of the edge between the wall's triangles.
    for (speed, height) in [60, 600, 60_000].into_iter().flat_map(|speed| [(speed, 3.0), (speed, 4.1)]) {
        let sheet = |id, x| cuboid(id, [x, 5.0, 0.0], [0.05, 10.0, 10.0], "");
        let mut scene = scene(&[], height).zone(sheet("behind", 12.0)).zone(sheet("before", 5.0));
        scene["level"]["triangles"] =
            json!([[[10, 0, -5], [10, 10, -5], [10, 10, 5]], [[10, 0, -5], [10, 10, 5], [10, 0, 5]]]);
        scene["entities"][0]["velocity"] = json!([speed, 0, 0]);
        let mut play = scene.play();
        assert!((9.69..=9.70).contains(&play.run(20).feet()[0]), "{:?} at {speed} m/s", play.feet());
        assert_eq!(play.crossings(), ["+before", "-before"], "at {speed} m/s");
    }
}

#[test]
fn the_events_of_one_tick_are_in_the_order_of_the_way() {
    let ball = json!({ "id": "ball", "shape": "sphere", "center": [6, 5, 0], "radius": 2 });
    let mut play = scene(&[], 5.0).zone(ball).zone(cuboid("box", [3.5, 5.0, 0.0], [3.0; 3], "")).play();
    play.call("setVelocity", json!([[600, 0, 0]]));
    assert_eq!(play.run(1).crossings(), ["+box", "+ball", "-box", "-ball"]);
}

#[test]
fn a_teleport_crosses_no_zone_on_the_way() {
    let zone = |id, x| cuboid(id, [x, 1.0, 0.0], [4.0; 3], "");
    let mut play = scene(&[], 0.0).zone(zone("a", 0.0)).zone(zone("b", 10.0)).zone(zone("c", 20.0)).play();
    play.run(1).call("teleport", json!([[20, 0, 0]]));
    play.run(1);
    play.game.set(play.player, POSITION, [0.0; 3]).unwrap();
    assert_eq!(play.run(1).crossings(), ["+a", "-a", "+c", "-c", "+a"]);
}

#[test]
fn a_box_holds_feet_on_its_floor_and_not_those_on_its_roof() {
    let room = cuboid("room", [0.0, 1.0, 0.0], [2.0; 3], "");
    let cellar = cuboid("cellar", [0.0, -1.0, 0.0], [2.0; 3], "");
    assert_eq!(scene(&[], 0.0).zone(room).zone(cellar).play().run(30).crossings(), ["+room"]);
}

#[test]
fn feet_at_rest_on_the_very_edge_cross_nothing() {
    for top in (1..40).map(|step| 0.1 * f64::from(step)) {
        let zone = cuboid("zone", [0.0, top / 2.0, 0.0], [2.0, top, 2.0], "");
        let mut play = scene(&[], top - 1e-3).zone(zone).mode(json!({ "id": "walk", "gravity": 0 })).play();
        assert!(play.run(5).crossings().len() <= 1, "{:?} with the top at {top}", play.crossings());
    }
}

#[test]
fn a_zone_that_appears_or_moves_is_entered_and_left() {
    let mut play = scene(&[], 0.0).play();
    play.run(1).register("zones", pool()).register("zones", json!({ "id": "pool", "tags": ["mud"] })).run(1);
    play.register("zones", json!({ "id": "pool", "center": [90, 0, 0] })).run(1);
    assert_eq!(play.crossings(), ["+pool", "-pool"]);
}

#[derive(Clone, Copy, Debug)]
struct Region {
    is_ball: bool,
    center: [f64; 3],
    size: [f64; 3],
}

impl Region {
    /// Negative inside. It is convex, so the least on a line can be found by narrowing.
    fn excess(&self, feet: [f64; 3]) -> f64 {
        let apart = |axis: usize| feet[axis] - self.center[axis];
        if self.is_ball {
            return (0..3).map(|axis| apart(axis) * apart(axis)).sum::<f64>().sqrt() - self.size[0] / 2.0;
        }
        let sides = (0..3).map(|axis| (apart(axis) + [0.0, 1e-3, 0.0][axis]).abs() - self.size[axis] / 2.0);
        sides.max_by(f64::total_cmp).unwrap()
    }

    fn is_touched(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let at = |t: f64| self.excess([0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * t));
        let mut low = 0.0;
        let mut high = 1.0;
        for _ in 0..80 {
            let left = low + (high - low) / 3.0;
            let right = high - (high - low) / 3.0;
            if at(left) < at(right) { high = right } else { low = left }
        }
        at(low) < 0.0
    }
}

/// From 10 cm to 2 km across, so that they fall in several grids.
fn region() -> impl Strategy<Value = Region> {
    let scale = prop::sample::select(&[1.0, 15.0, 15.0, 40.0, 100.0, 2000.0][..]);
    (any::<bool>(), [-40.0..40.0, -5.0..5.0, -40.0..40.0], [0.1..1.0, 0.1..1.0, 0.1..1.0], scale)
        .prop_map(|(is_ball, center, size, scale)| Region { is_ball, center, size: size.map(|side: f64| side * scale) })
}

proptest! {
    #![proptest_config(crate::seeded(96))]

    #[test]
    fn lookups_and_events_agree_with_a_search_of_every_zone(
        mut regions in prop::collection::vec(region(), 1..120),
        stops in prop::collection::vec(([-45.0..45.0, -5.0..5.0, -45.0..45.0], 0..3_usize), 30),
        offset in prop::sample::select(&[0.0, -3000.0, 9e6][..]),
    ) {
        regions.iter_mut().for_each(|region| region.center[0] += offset);
        let mut scene = scene(&[], 0.0).mode(json!({ "id": "walk", "gravity": 0 }));
        scene["level"]["boxes"] = json!([{ "min": [0, -900, 0], "max": [1, -899, 1] }]);
        scene["entities"][0]["position"][0] = offset.into();
        for (index, Region { is_ball, center, size }) in regions.iter().enumerate() {
            let id = index.to_string();
            let shape = if *is_ball { "sphere" } else { "box" };
            scene = scene.zone(json!({ "id": id, "shape": shape, "center": center, "size": size, "radius": size[0] / 2.0 }));
        }
        let mut play = scene.play();
        play.run(1);
        for ([x, y, z], pace) in stops {
            let from = play.feet();
            let stop = [x + offset, y, z];
            let seen = play.crossings().len();
            let velocity = [0, 1, 2].map(|axis| (stop[axis] - from[axis]) * [60.0, 6.0, 0.6][pace]);
            play.call("setVelocity", json!([velocity]));
            let to = play.run(1).feet();
            let events = play.crossings().split_off(seen);
            let mut holding = BTreeSet::new();
            for (index, region) in regions.iter().enumerate() {
                let signs: String = events.iter().filter(|it| it[1..] == index.to_string()).map(|it| &it[..1]).collect();
                let expected = match [from, to].map(|feet| region.excess(feet) <= 0.0) {
                    [false, true] => "+",
                    [true, false] => "-",
                    [false, false] if region.is_touched(from, to) => "+-",
                    _ => "",
                };
                prop_assert_eq!(signs, expected, "{:?} from {:?} to {:?}", region, from, to);
                holding.extend((region.excess(to) <= 0.0).then(|| Name::new(&index.to_string())));
            }
            prop_assert_eq!(BTreeSet::from_iter(play.game.resource::<Zones>().at(to)), holding);
        }
    }
}
