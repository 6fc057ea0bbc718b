//! The same readings, whatever the threads, the vectors, the restores and the saves.

use lockstride::{Save, Simd};
use lockstride_scenes::platformer::traffic;
use lockstride_scenes::{Json, character, json, load, run};

use crate::support::*;

fn assert_one_future(scene: &Json) {
    let mut plain = load(scene);
    plain.set_simd(Simd::Off);
    let mut others = [(Simd::Auto, 3), (Simd::UpTo128, 2), (Simd::UpTo256, 1)].map(|(simd, threads)| {
        let mut game = load(scene);
        game.set_simd(simd);
        game.set_threads(threads).unwrap();
        game
    });
    for tick in 0..12 {
        let rewound = &mut others[2];
        if tick == 4 {
            run(rewound, 3);
            rewound.restore(&plain.snapshot()).unwrap();
        } else if tick == 8 {
            *rewound = load(scene);
            rewound.load_save(&Save::read("slot", &plain.save().to_bytes()).unwrap()).unwrap();
            // All that sensors read is back, and nothing else feeds them.
            refresh(rewound);
        }
        for (index, game) in others.iter_mut().enumerate() {
            assert_eq!(game.hash(), plain.hash(), "game {index}, tick {tick}");
            game.step();
        }
        plain.step();
    }
}

#[test]
fn in_2d() {
    // Past one chunk of windows.
    for (movers, bodies) in [(9, false), (90, true)] {
        let rays = json!({ "count": 5, "hits": true, "followFacing": true, "bodies": bodies });
        assert_one_future(&sensing(traffic(4200, movers, 20), json!({ "rays": rays, "window": [5, 3] })));
    }
}

#[test]
fn in_3d() {
    let rays = json!({ "count": 5, "tilt": [-20, 0], "hits": true, "followFacing": true, "bodies": true });
    let scene = with(corner(json!({ "rays": rays })), character::bots(200));
    assert_one_future(&with(
        scene,
        json!({ "kind": "platform", "size": [6, 2, 1], "position": [-6, 1, 5], "spin": 1 }),
    ));
}

#[test]
fn a_save_loads_into_a_game_with_other_sensors() {
    let scene = |config| side(&["...", "###"], [1.5, 0.55], config);
    let save = played(&scene(json!({ "rays": { "count": 2 }, "window": [3, 3] })), 2).save();
    let mut game = load(&scene(four(1.0, json!({}))));
    game.load_save(&save).unwrap();
    refresh(&mut game);
    assert_rays(&game, &[1.0, 0.45, 1.0, 1.0], ".#..");
}
