use lockstride_arena::{Circle, Pairs, Wrap};
use proptest::collection::vec;
use proptest::num::f64::{NEGATIVE, NORMAL, POSITIVE};
use proptest::prelude::*;

use crate::support::distance;

fn arena() -> Wrap {
    Wrap::new([0.0; 2], [1000.0, 800.0]).unwrap()
}

fn arenas() -> impl Strategy<Value = Wrap> {
    ([-500.0..500.0, -500.0..500.0], [20.0..900.0, 20.0..900.0])
        .prop_map(|(origin, size)| Wrap::new(origin, size).unwrap())
}

fn circles() -> impl Strategy<Value = Circle> {
    let radius = prop_oneof![1 => Just(0.0), 8 => 0.0..20.0, 1 => 0.0..300.0];
    ([-999.0..999.0, -999.0..999.0], [-900.0..900.0, -900.0..900.0], radius, 0..2u32).prop_map(
        |(at, velocity, radius, plane)| {
            let mut circle = Circle::new(at, velocity, radius);
            circle.plane = plane;
            circle
        },
    )
}

#[test]
fn a_tie_at_half_the_width_crosses_no_seam() {
    assert_eq!(arena().delta([100.0, 700.0], [600.0, 300.0]), [500.0, -400.0]);
    assert_eq!(arena().delta([600.0, 300.0], [100.0, 700.0]), [-500.0, 400.0]);
}

#[test]
fn the_far_edge_and_a_hair_before_the_near_one_are_the_near_one() {
    assert_eq!(arena().wrap([1000.0, -1e-20]), [0.0, 0.0]);
}

#[test]
fn a_corner_has_four_places_to_draw() {
    let ghosts: Vec<_> = arena().ghosts([998.0, 2.0], 10.0).collect();
    assert_eq!(ghosts, [[998.0, 2.0], [-2.0, 2.0], [998.0, 802.0], [-2.0, 802.0]]);
}

#[test]
fn a_shot_hits_across_the_seam_and_drawing_takes_the_short_way() {
    let shot = Circle::new([990.0, 100.0], [40.0, 0.0], 0.0);
    let target = Circle::new([10.0, 100.0], [0.0; 2], 3.0);
    assert!((arena().sweep(&shot, &target, 1.0).unwrap() - 0.425).abs() < 1e-12);
    assert_eq!(arena().lerp([990.0, 0.0], [30.0, 0.0], 0.5), [10.0, 0.0]);
}

#[test]
fn a_full_arena_has_no_clear_point() {
    assert_eq!(arena().clear_point(1.0, &[Circle::new([0.0; 2], [0.0; 2], 700.0)], 0), None);
}

proptest! {
    #[test]
    fn any_point_wraps_into_the_arena(wrap in arenas(), x in NORMAL | POSITIVE | NEGATIVE, y in -1e6..1e6f64) {
        let at = wrap.wrap([x, y]);
        let origin = wrap.origin();
        let size = wrap.size();
        prop_assert!((0..2).all(|axis| (origin[axis]..origin[axis] + size[axis]).contains(&at[axis])));
        let laps = (y - at[1]) / size[1];
        prop_assert!((laps - laps.round()).abs() < 1e-9);
    }

    #[test]
    fn any_tie_crosses_no_seam(origin in -500..500i32, half in 1..450, at in 0..450, laps in [-99..99, -99..99]) {
        let wrap = Wrap::new([origin.into(); 2], [f64::from(2 * half); 2]).unwrap();
        let [a, b] = [(0, laps[0]), (half, laps[1])].map(|(on, laps)| f64::from(origin + at % half + on + 2 * half * laps));
        prop_assert_eq!(wrap.delta([a, b], [b, a]), [half, -half].map(f64::from));
    }

    #[test]
    fn the_ghosts_are_the_copies_that_reach_into_the_arena(wrap in arenas(), off in [-30.0..30.0, -30.0..30.0], radius in 0.0..20.0) {
        let origin = wrap.origin();
        let size = wrap.size();
        let own = wrap.wrap([origin[0] + off[0], origin[1] + off[1]]);
        let copies = (-2..=2).flat_map(|x| (-2..=2).map(move |y| [own[0] + f64::from(x) * size[0], own[1] + f64::from(y) * size[1]]));
        let shows = |at: &[f64; 2]| (0..2).all(|axis| (at[axis] - origin[axis] - size[axis] / 2.0).abs() < size[axis] / 2.0 + radius);
        let wanted: Vec<_> = copies.filter(shows).collect();
        let ghosts: Vec<_> = wrap.ghosts(own, radius).collect();
        prop_assert_eq!((ghosts[0], ghosts.len()), (own, wanted.len()));
        prop_assert!(wanted.iter().all(|copy| ghosts.contains(copy)));
    }

    #[test]
    fn the_distance_is_to_the_nearest_copy(wrap in arenas(), a in circles(), b in circles()) {
        let from = wrap.wrap(a.position);
        let nearest = wrap.ghosts(b.position, 1e9).map(|copy| distance(from, copy)).min_by(f64::total_cmp).unwrap();
        prop_assert!((wrap.distance(a.position, b.position) - nearest).abs() < 1e-9);
    }

    #[test]
    fn a_sweep_finds_the_first_touch(wrap in arenas(), a in circles(), mut b in circles()) {
        b.plane = a.plane;
        let at = |it: Circle, time: f64| [0, 1].map(|axis| it.position[axis] + it.velocity[axis] * time);
        let gap = |time| wrap.distance(at(a, time), at(b, time)) - a.radius - b.radius;
        let hit = wrap.sweep(&a, &b, 1.0);
        prop_assert!(hit.is_none_or(|time| gap(time) < 1e-6));
        prop_assert!(hit == Some(0.0) || (0..500).all(|step| gap(hit.unwrap_or(1.0) * f64::from(step) / 500.0) > -1e-6));
    }

    #[test]
    fn a_clear_point_is_clear(others in vec(circles(), 0..2), seed: u64) {
        let place = arena().clear_point(30.0, &others, seed).unwrap();
        prop_assert!(others.iter().all(|it| arena().distance(place, it.position) > 30.0 + it.radius));
    }

    #[test]
    fn the_pairs_are_those_of_brute_force(wrap in proptest::option::of(arenas()), crowd in vec(circles(), 0..60)) {
        let space = wrap.unwrap_or(Wrap::new([-1e6; 2], [2e6; 2]).unwrap());
        let all = || (0..crowd.len()).flat_map(|a| (a + 1..crowd.len()).map(move |b| [a, b]));
        let overlaps: Vec<_> = all().filter(|&[a, b]| space.overlaps(&crowd[a], &crowd[b])).collect();
        let mut hits: Vec<_> = all().filter_map(|[a, b]| Some(([a, b], space.sweep(&crowd[a], &crowd[b], 0.1)?))).collect();
        hits.sort_by(|a, b| a.1.total_cmp(&b.1));
        let mut pairs = Pairs::default();
        prop_assert_eq!(pairs.overlaps(&crowd, wrap.as_ref()).unwrap(), overlaps);
        prop_assert_eq!(pairs.hits(&crowd, wrap.as_ref(), 0.1).unwrap(), hits);
    }
}
