//! Speed that the game gives a body: springs and knocks.

use lockstride::Simd;
use lockstride::physics::platformer::{KIND, POSITION, VELOCITY};
use lockstride_scenes::platformer::{drawn, thrown};
use lockstride_scenes::{Json, json, load};

use crate::support::{play, tuned};

const STANDING: f64 = 18.1;

fn field(entity: Json) -> Json {
    drawn([120, 20], |_, y| if y == 19 { '#' } else { '.' }, &[entity])
}

/// How far bodies rise from where a spring throws them in tick 10, with `jump` held in some ticks. It is the same on the
/// vector path and off it.
fn rise(spring: f64, held: std::ops::Range<u32>) -> f64 {
    let [portable, vector] = [Simd::Off, Simd::Auto].map(|simd| {
        let mut game = load(&field(json!({ "kind": "platformer", "count": 16, "position": [5, STANDING] })));
        game.set_simd(simd);
        let mut heights = Vec::new();
        for tick in 0..70 {
            heights.push(game[KIND][POSITION][0][1]);
            for body in game[KIND].entities().to_vec() {
                game.set_action(body, "jump", f32::from(held.contains(&tick))).unwrap();
                if tick == 10 {
                    game.set(body, VELOCITY, [0.0, -spring]).unwrap();
                }
            }
            game.step();
        }
        heights[10] - heights[10..].iter().copied().min_by(f64::total_cmp).unwrap()
    });
    assert_eq!(portable, vector);
    portable
}

#[test]
fn a_spring_throws_as_high_whatever_jump_does() {
    // Never held, held through a jump that is let go before or after the spring, and tapped with it or just after.
    for held in [0..0, 5..70, 5..8, 5..12, 10..11, 12..13] {
        assert!((rise(25.0, held.clone()) - 6.59).abs() < 0.01, "held in {held:?}");
    }
    // This one is slower than the jump that it interrupts.
    assert!((rise(10.0, 5..12) - rise(10.0, 0..0)).abs() < 1e-9);
}

#[test]
fn a_jump_is_still_cut_short_after_a_write_that_leaves_its_rise_alone() {
    let mut game = load(&field(thrown([5.0, STANDING], [0.0; 2])));
    let player = game.find("player").unwrap();
    for jump in [0.0, 1.0, 1.0, 0.0] {
        let [_, vy] = game.get(player, VELOCITY).unwrap();
        game.set(player, VELOCITY, [3.0, f64::from(vy as f32)]).unwrap();
        game.set_action(player, "jump", jump).unwrap();
        game.step();
    }
    assert_eq!(game.get(player, VELOCITY).unwrap()[1], -5.0 + 46.0 * game.dt());
}

#[test]
fn speed_past_the_run_speed_bleeds_off_at_its_setting_and_no_faster_than_with_no_input() {
    for way in [1.0, -1.0] {
        let speeds = |y: f64, config: Json| {
            let states =
                play(&tuned(field(thrown([60.0, y], [30.0 * way, 0.0])), config), 90, &[(0, "move_x", way as f32)]);
            [states[29].velocity[0] * way, states[89].velocity[0] * way].map(|speed| (speed * 10.0).round() / 10.0)
        };
        // The first tick is in the air.
        assert_eq!(speeds(STANDING, json!({})), [10.5, 8.5]);
        assert_eq!(speeds(STANDING, json!({ "overspeedFriction": 6 })), [27.0, 21.0]);
        assert_eq!(speeds(STANDING, json!({ "overspeedFriction": 0 })), [30.0, 30.0]);
        assert_eq!(speeds(-90.0, json!({})), [24.0, 12.0]);
    }
}
