//! Shapes that are hazards, goals and ladders, and bodies that start in shapes.

use lockstride::Simd;
use lockstride::levels::Tile::{Goal, Hazard, Ladder, OneWay, Solid};
use lockstride::physics::platformer::{CLIMBING, EMBEDDED, FLAGS, IN_HAZARD, POSITION};

use lockstride_scenes::{json, run};

use crate::support::{FLOOR, RIGHT, Scene, assert_near, call};

#[test]
fn a_spike_hurts_where_it_is_drawn_and_not_in_the_rest_of_its_cell() {
    let spike = |start| Scene::new(&[], start).polygon(Hazard, &[[5.4, FLOOR], [5.5, 9.5], [5.6, FLOOR]]);
    assert!(!spike([4.69, FLOOR]).end(5, &[]).is(IN_HAZARD));
    let (states, topics) = spike([3.0, FLOOR]).play_and_listen(40, RIGHT);
    assert!(states.iter().all(|it| it.is(IN_HAZARD) == (it.x > 4.7 && it.x < 5.6)));
    assert_eq!(topics, ["platformer.landed", "platformer.hazard"]);
}

#[test]
fn a_goal_on_a_hill_is_met_by_a_body_that_crosses_the_hill_in_one_tick() {
    let hill = Scene::new(&[r"....../\", r"...../##\"], [1.0, FLOOR]).block(Goal, [6.9, 7.5], [7.1, 7.7]);
    let (states, topics) = hill.rate(1).play_and_listen(2, &[(1, "move_x", 1.0)]);
    assert_near([states[1].x, states[1].feet], [9.5, FLOOR]);
    assert_eq!(topics, ["platformer.landed", "platformer.goal"]);
}

#[test]
fn a_ladder_off_the_grid_is_climbed_to_its_top_stood_on_and_climbed_down() {
    for [left, right] in [[5.2, 5.8], [4.7, 6.4]] {
        let scene = Scene::new(&[], [5.15, FLOOR]).block(Ladder, [left, 5.4], [right, FLOOR]);
        let states = scene.play(200, &[(1, "move_up", 1.0), (100, "move_up", 0.0), (110, "move_down", 1.0)]);
        assert!(states[30].is(CLIMBING) && states[109].is_grounded() && states[130].is(CLIMBING));
        assert_near([states[109].feet, states[199].feet], [5.4, FLOOR]);
    }
}

#[test]
fn ladders_on_top_of_each_other_have_one_top() {
    let scene =
        Scene::new(&[], [5.15, 6.0]).block(Ladder, [5.2, 4.0], [5.8, 7.5]).block(Ladder, [5.2, 7.5], [5.8, FLOOR]);
    assert_near([scene.end(60, &[]).feet], [FLOOR]);
}

#[test]
fn a_body_in_a_slope_is_pushed_out_the_shortest_way() {
    let mut game = Scene::new(&[r"....../#", r"...../##"], [5.3, 9.4]).set("gravity", 0).load(Simd::Auto);
    game.step();
    assert_near(game.get(game.find("player").unwrap(), POSITION).unwrap(), [5.1, 8.3]);
}

#[test]
fn a_body_in_a_half_block_comes_out_on_top_and_one_deep_in_a_shape_is_embedded() {
    let end = Scene::new(&[], [5.0, 9.8]).block(Solid, [3.0, 9.5], [9.0, FLOOR]).end(1, &[]);
    assert_near([end.x, end.feet], [5.0, 9.5]);
    let mut game =
        Scene::new(&[], [6.0, 7.0]).polygon(Solid, &[[0.5, FLOOR], [6.5, 0.5], [12.5, FLOOR]]).load(Simd::Auto);
    game.step();
    assert_eq!(game.get(game.find("player").unwrap(), FLAGS).unwrap(), EMBEDDED);
}

#[test]
fn a_hazard_under_a_bridge_is_not_met_at_a_low_tick_rate() {
    let bridge = Scene::new(&[], [1.0, FLOOR]).line(OneWay, &[[4.0, FLOOR], [8.0, 6.0], [12.0, FLOOR]]);
    let scene = bridge.polygon(Hazard, &[[4.05, FLOOR], [8.0, 6.05], [11.95, FLOOR]]);
    for rate in [13, 20, 30] {
        assert_eq!(scene.clone().rate(rate).play_and_listen(2 * rate as usize, RIGHT).1, ["platformer.landed"]);
    }
}

#[test]
fn a_rope_with_no_width_is_climbed_and_holds_feet_only_at_its_top() {
    let rope = |start| Scene::new(&[], start).line(Ladder, &[[4.5, FLOOR], [4.5, 5.0]]);
    let climbed = rope([4.2, FLOOR]).end(100, &[(1, "move_up", 1.0)]);
    assert_near([climbed.feet, rope([4.2, 5.5]).end(60, &[]).feet], [5.0, FLOOR]);
}

#[test]
fn a_ladder_that_an_edit_has_cut_has_a_new_top() {
    let mut game = Scene::new(&[], [4.15, 5.0]).block(Ladder, [4.1, 3.5], [4.9, FLOOR]).load(Simd::Auto);
    call(&mut game, "physics.tiles.set", json!([[4, 3], "empty", [1, 3]]));
    run(&mut game, 60);
    assert_near(game.get(game.find("player").unwrap(), POSITION).unwrap(), [4.15, 5.1]);
}
