//! The wander bot.

use lockstride::physics::platformer::{BOT, FLAGS, HIT_WALL, JUMPED, KIND};
use lockstride::{BUTTONS, Faults, Input, Kit, Phase, Setup};
use lockstride_scenes::platformer::{bots, drawn, player, room};
use lockstride_scenes::{load, run};

use crate::support::{State, nothing, with};

#[test]
fn a_bot_picks_a_way_about_once_a_second_and_jumps_about_every_two_at_any_tick_rate() {
    for rate in [20, 60, 240] {
        let plain = drawn([4000, 2], |_, y| if y == 1 { '#' } else { '.' }, &[bots(200)]);
        let mut game = load(&with(plain, "tickRate", rate));
        let bodies = game[KIND].entities().to_vec();
        let jump = game[KIND].action("jump").unwrap();
        let mut inputs = vec![Input::default(); 200];
        let mut turns = 0;
        let mut presses = 0;
        for _ in 0..20 * rate {
            game.step();
            for (body, before) in bodies.iter().zip(&mut inputs) {
                let now = game.input(*body).unwrap();
                turns += usize::from(now.axes[0] * before.axes[0] < 0.0);
                presses += usize::from(now.get(jump) > before.get(jump));
                *before = now;
            }
        }
        // In 4,000 seconds. Half of the picks keep the way.
        assert!((1800..2200).contains(&turns) && (1800..2200).contains(&presses), "{turns}, {presses} at {rate} Hz");
    }
}

#[test]
fn a_bot_turns_back_at_the_sides() {
    let mut game = load(&room(nothing, &[bots(50)]));
    let mut at_wall = [0; 50];
    for _ in 0..1200 {
        game.step();
        for (body, ticks) in game[KIND].entities().iter().zip(&mut at_wall) {
            *ticks = if State::of(&game, *body).is(HIT_WALL) { *ticks + 1 } else { 0 };
            assert!(*ticks <= 1, "a bot pushes against the side");
        }
    }
}

#[test]
fn bots_leave_a_players_input_alone_until_the_host_hands_it_over() {
    let mut game = load(&room(nothing, &[bots(20), player([9.0, 18.1]), bots(20)]));
    let player = game.find("player").unwrap();
    run(&mut game, 300);
    State::of(&game, player).assert_at([9.0, 18.1]);
    game.set(player, BOT, 1).unwrap();
    game.step();
    assert_ne!(State::of(&game, player).x, 9.0);
}

#[test]
fn a_system_that_runs_before_the_move_can_overrule_a_bot() {
    struct NoJumping;

    impl Kit for NoJumping {
        fn id(&self) -> &str {
            "noJumping"
        }

        fn needs(&self) -> &[&str] {
            &["physics.platformer"]
        }

        fn setup(&self, setup: &mut Setup) -> Result<(), Faults> {
            setup.system("noJumping.release", Phase::Decide, |cx| cx[KIND][BUTTONS].fill(0));
            Ok(())
        }
    }

    let jumps = ["physics.platformer", "noJumping"].map(|kit| {
        let mut scene = room(nothing, &[bots(50)]);
        scene["kits"][0]["id"] = kit.into();
        let mut game = lockstride::loader().kit(NoJumping).load_str(&scene.to_string()).unwrap();
        (0..200).any(|_| {
            game.step();
            game[KIND][FLAGS].iter().any(|flags| flags & JUMPED != 0)
        })
    });
    assert_eq!(jumps, [true, false]);
}
