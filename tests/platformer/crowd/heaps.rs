//! Bodies that are put in each other.

use super::*;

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
