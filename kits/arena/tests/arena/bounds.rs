use lockstride_arena::{Bounds, Circle, Edge, Rule, Wrap};
use proptest::prelude::*;

use crate::support::distance;

fn court(rule: Rule) -> Bounds {
    Bounds::new([0.0; 2], [100.0, 60.0], rule).unwrap()
}

/// One second of a circle of radius 5.
fn apply(bounds: Bounds, position: [f64; 2], velocity: [f64; 2]) -> (Circle, Vec<Edge>) {
    let mut circle = Circle::new(position, velocity, 5.0);
    let mut edges = Vec::new();
    bounds.apply(&mut circle, 1.0, |contact| edges.push(contact.edge));
    (circle, edges)
}

#[test]
fn a_corner_turns_both_axes() {
    let (circle, edges) = apply(court(Rule::Bounce), [85.0, 45.0], [20.0, 20.0]);
    assert_eq!((circle.position, circle.velocity, edges), ([85.0, 45.0], [-20.0; 2], vec![Edge::Right, Edge::Bottom]));
}

#[test]
fn restitution_scales_the_rest_of_the_move() {
    let (circle, _) = apply(court(Rule::Bounce).with_restitution(0.5).unwrap(), [85.0, 30.0], [20.0, 0.0]);
    assert_eq!((circle.position, circle.velocity), ([90.0, 30.0], [-10.0, 0.0]));
}

#[test]
fn each_rule_does_its_own_thing() {
    for (rule, x, contacts) in
        [(Rule::Block, 95.0, 1), (Rule::Wrap, 10.0, 1), (Rule::Kill, 110.0, 1), (Rule::Ignore, 110.0, 0)]
    {
        let (circle, edges) = apply(court(rule), [90.0, 30.0], [20.0, 4.0]);
        assert_eq!((circle.position, edges.len()), ([x, 34.0], contacts), "{rule:?}");
    }
}

#[test]
fn kills_come_in_the_order_of_their_crossing() {
    assert_eq!(apply(court(Rule::Kill), [50.0, 50.0], [100.0, 100.0]).1, [Edge::Bottom, Edge::Right]);
}

#[test]
fn an_inner_box_is_hit_from_outside_and_missed_beside() {
    let inner = court(Rule::Bounce).inset(20.0).unwrap().solid();
    let (circle, edges) = apply(inner, [5.0, 30.0], [1000.0, 0.0]);
    assert_eq!((circle.position, edges), ([-975.0, 30.0], vec![Edge::Left]));
    assert_eq!(apply(inner, [5.0, 14.0], [1000.0, 0.0]).1, []);
}

#[test]
fn a_circle_wider_than_its_arena_stays_in_the_middle() {
    let (circle, edges) = apply(Bounds::new([0.0; 2], [4.0; 2], Rule::Bounce).unwrap(), [1.0; 2], [9.0; 2]);
    assert_eq!((circle.position, edges), ([2.0; 2], vec![]));
}

#[test]
fn a_graze_misses_a_box_and_a_lone_corner_is_a_hit_in_y() {
    let inner = court(Rule::Block).solid();
    assert_eq!(apply(inner, [-20.0, -5.0], [200.0, 0.0]).1, []);
    assert_eq!(apply(inner, [-5.0, -5.0], [4.0, -4.0]).1, []);
    let (circle, edges) = apply(inner, [-7.0, -7.0], [4.0, 4.0]);
    assert_eq!((circle.position, edges), ([-3.0, -5.0], vec![Edge::Top]));
}

proptest! {
    #[test]
    fn a_shot_into_any_corner_comes_straight_back(signs: [bool; 2], away in [1..40, 1..40], scale in 1.1..1.9) {
        let sign = signs.map(|is_far| if is_far { 1.0 } else { -1.0 });
        let corner = [50.0 + 45.0 * sign[0], 30.0 + 25.0 * sign[1]];
        let at = |times: f64| [0, 1].map(|axis| corner[axis] - sign[axis] * f64::from(away[axis]) * times);
        let velocity = [0, 1].map(|axis| sign[axis] * f64::from(away[axis]) * scale);
        let (circle, edges) = apply(court(Rule::Bounce), at(1.0), velocity);
        prop_assert_eq!((circle.velocity, edges.len()), (velocity.map(|part| -part), 2));
        prop_assert!(distance(circle.position, at(scale - 1.0)) < 1e-9);
    }

    #[test]
    fn a_slide_along_a_row_of_boxes_catches_on_none(
        axis in 0..2usize, sides: [bool; 2], radius in prop_oneof![Just(0.0), Just(5.0), 0.0..9.0], speed in prop_oneof![Just(4.0), 1.0..30.0],
    ) {
        let [way, down] = sides.map(|it| if it { 1.0 } else { -1.0 });
        let point = |along: f64, across: f64| if axis == 0 { [along, across] } else { [across, along] };
        let row: Vec<_> = (-20..20).map(|at| Bounds::new(point(f64::from(at) * 10.0, -5.0), [10.0; 2], Rule::Block).unwrap()).collect();
        let outer = Bounds::new([-999.0; 2], [1998.0; 2], Rule::Block).unwrap();
        let row: Vec<_> = row.iter().collect();
        let mut circle = Circle::new(point(way, -down * (5.0 + radius)), point(way * speed, 0.0), radius);
        for _ in 0..20 {
            outer.apply_with(&row, &mut circle, point(0.0, down * 50.0), 0.25, |contact| panic!("{contact:?}"));
        }
        prop_assert!(distance(circle.position, point(way * (1.0 + speed * 5.0), -down * (5.0 + radius))) < 1e-9);
    }

    #[test]
    fn nothing_gets_into_a_box_across_a_seam(origin in [-15.0..95.0, -15.0..55.0], velocity in [-300.0..300.0, -300.0..300.0]) {
        let outer = court(Rule::Wrap);
        let inner = Bounds::new(origin, [20.0; 2], Rule::Bounce).unwrap();
        let seams = Wrap::new([0.0; 2], outer.size()).unwrap();
        let centre = origin.map(|part| part + 10.0);
        let mut circle = Circle::new(seams.wrap([centre[0] + 50.0, centre[1]]), velocity, 5.0);
        for _ in 0..100 {
            outer.apply_with(&[&inner], &mut circle, [0.0; 2], 0.05, |_| ());
            prop_assert!(seams.delta(centre, circle.position).iter().any(|part| part.abs() > 15.0 - 1e-9), "{circle:?}");
        }
    }

    #[test]
    fn many_bounces_fold_the_straight_move(at in [5.1..94.9, 5.1..54.9], velocity in [-5e3..5e3, -5e3..5e3]) {
        let (circle, edges) = apply(court(Rule::Bounce), at, velocity);
        let widths = [90.0, 50.0];
        let laps: [f64; 2] = [0, 1].map(|axis| (at[axis] - 5.0 + velocity[axis]) / widths[axis]);
        let folded = [0, 1].map(|axis| 5.0 + widths[axis] * (1.0 - (laps[axis].rem_euclid(2.0) - 1.0).abs()));
        prop_assert!(distance(circle.position, folded) < 1e-6);
        prop_assert_eq!(edges.len() as f64, laps[0].floor().abs() + laps[1].floor().abs());
    }

    #[test]
    fn nothing_gets_into_a_box_or_out_of_the_arena(x in -40..40, y in -40..40, scale in prop_oneof![Just(10.0), 1.0..99.0]) {
        let outer = court(Rule::Bounce);
        let mut circle = Circle::new([10.0; 2], [x, y].map(|it| f64::from(it) * scale), 5.0);
        for _ in 0..100 {
            outer.apply_with(&[&outer.inset(20.0).unwrap()], &mut circle, [0.0; 2], 0.1, |_| ());
            let [x, y] = [(circle.position[0] - 50.0).abs(), (circle.position[1] - 30.0).abs()];
            prop_assert!(x <= 45.0 + 1e-9 && y <= 25.0 + 1e-9 && (x >= 35.0 - 1e-9 || y >= 15.0 - 1e-9), "{circle:?}");
        }
    }
}
