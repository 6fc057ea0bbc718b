use std::f64::consts::TAU;

use lockstride_arena::{Barriers, Ring};
use proptest::collection::vec;
use proptest::prelude::*;

fn ring(sections: u32, spin: f64, regen: f64) -> Ring {
    let mut ring = Ring::default();
    ring.sections = sections;
    ring.spin = spin;
    ring.regen = regen;
    ring
}

#[test]
fn a_section_is_back_on_time_or_never() {
    let mut stack = Barriers::new([0.0; 2], &[ring(1, 0.0, 0.0), ring(1, 0.0, 1.0)]).unwrap();
    assert_eq!([0; 3].map(|_| stack.hit_at(1.0).map(|hit| hit.ring)), [Some(0), Some(1), None]);
    (0..59).for_each(|_| stack.update(1.0 / 60.0));
    assert_eq!(stack.gaps(), [[0.0, TAU]]);
    stack.update(1.0 / 60.0);
    assert_eq!(stack.hit_at(1.0).unwrap().ring, 1);
}

#[test]
fn a_gap_across_the_angle_zero_is_one_gap() {
    let mut stack = Barriers::new([0.0; 2], &[ring(4, 0.0, 0.0)]).unwrap();
    _ = [0.1, -0.1].map(|angle| stack.hit_at(angle));
    assert_eq!(stack.gaps(), [[0.75 * TAU, 1.25 * TAU]]);
}

proptest! {
    #[test]
    fn a_boundary_belongs_to_the_section_it_starts(sections in 1..64u32, k in -2000..2000i32, laps in -1e9..1e9f64) {
        let stack = Barriers::new([0.0; 2], &[ring(sections, 0.0, 0.0)]).unwrap();
        let section = |k: f64| stack.clone().hit_at(k * TAU / f64::from(sections)).unwrap().section;
        let wanted = k.rem_euclid(sections as i32) as u32;
        prop_assert_eq!(section(k.into()), wanted);
        prop_assert_eq!(section(f64::from(k) + 0.5 + laps.round() * f64::from(sections)), wanted);
    }

    #[test]
    fn a_hole_through_a_stack_is_open_while_every_ring_has_turned_it_there(
        rings in vec((1..6u32, -0.5..0.5f64), 1..4), time in 0.0..9.0, angle in -99.0..99.0f64,
    ) {
        let made: Vec<_> = rings.iter().map(|&(sections, spin)| ring(sections, spin, 0.0)).collect();
        let mut stack = Barriers::new([0.0; 2], &made).unwrap();
        while stack.hit_at(0.0).is_some() {}
        stack.update(time);
        let is_in_hole = |&(sections, spin): &(u32, f64)| (angle - spin * time).rem_euclid(TAU) < TAU / f64::from(sections);
        prop_assert_eq!(stack.open(angle), rings.iter().all(is_in_hole));
    }

    #[test]
    fn the_gaps_are_where_no_ring_stands(
        rings in vec((1..9u32, -3.0..3.0), 1..4), shots in vec(-9.0..9.0, 0..30), time in 0.0..9.0, angle in 0.0..TAU,
    ) {
        let rings: Vec<_> = rings.into_iter().map(|(sections, spin)| ring(sections, spin, 0.0)).collect();
        let mut stack = Barriers::new([0.0; 2], &rings).unwrap();
        shots.into_iter().for_each(|angle| _ = stack.hit_at(angle));
        stack.update(time);
        let covers = |[from, to]: [f64; 2]| (from..to).contains(&angle) || (from..to).contains(&(angle + TAU));
        let stands = (0..rings.len()).flat_map(|ring| stack.sections(ring)).any(|(span, health)| health > 0 && covers(span));
        prop_assert_eq!([stack.open(angle), stack.gaps().into_iter().any(covers)], [!stands; 2]);
    }
}
