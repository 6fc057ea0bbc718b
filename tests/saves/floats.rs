//! A host that flushes denormals to zero, as audio libraries make it, rounds in another way, or unmasks traps.
#![cfg(target_arch = "x86_64")]
#![allow(unsafe_code)]

use std::hint::black_box;

use lockstride::physics::capsule::{Body, Mover, Settings};
use lockstride::physics::{Geometry, TileGrid};
use lockstride::{FrameDriver, Playback, Recording, Replay, levels};
use lockstride_scenes::examples;

use crate::support::*;

const STANDARD: u32 = 0x1f80;
const FLUSHING: u32 = STANDARD | 1 << 15 | 1 << 6;
const TRAPPING_INVALID_AND_DIVISION: u32 = 0x1d00;
const TRAPPING_ALL_AND_ROUNDING_UP: u32 = 2 << 13;

fn set_mode(mode: u32) {
    // SAFETY: no mode sets a reserved bit, and the tests' own code does no other maths in one.
    unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
}

fn mode() -> u32 {
    let mut mode = 0;
    // SAFETY: it stores four bytes in `mode`.
    unsafe { std::arch::asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack)) };
    mode
}

/// Checks that `work` comes to the same in every mode, and leaves the mode and the sticky flags as they were.
#[track_caller]
fn assert_ignores_the_mode<T: PartialEq + std::fmt::Debug>(work: impl Fn() -> T) {
    let expected = work();
    for host in [STANDARD, TRAPPING_INVALID_AND_DIVISION, TRAPPING_ALL_AND_ROUNDING_UP] {
        set_mode(host);
        let found = black_box(black_box(&work)());
        let after = mode();
        set_mode(STANDARD);
        assert_eq!(after, host);
        assert_eq!(found, expected);
    }
}

#[test]
fn every_example_loads_plays_saves_and_replays_in_any_mode() {
    for example in examples::all() {
        let mut rehearsal = example.game();
        let commands: Vec<_> =
            (0..40).map(|_| (example.commands(&rehearsal), example.step(&mut rehearsal)).0).collect();
        assert_ignores_the_mode(|| {
            let mut game = example.game();
            let start = game.snapshot();
            game.start_recording(Recording::default()).unwrap();
            for commands in &commands {
                commands.iter().for_each(|command| _ = game.apply(command).unwrap());
                game.step();
                game.events().for_each(|event| _ = black_box(event.payload().to_string()));
            }
            let replay = Replay::read("replay", &game.stop_recording()).unwrap();
            game.load_save(&stored(&game)).unwrap();
            let difference = game.diff(&start, &game.snapshot()).unwrap().is_some();

            let mut twin = example.game();
            let mut playback = Playback::new(&replay, &mut twin).unwrap();
            playback.seek(&mut twin, 40).unwrap();
            (game.hash(), twin.hash(), difference, playback.divergence().is_none())
        });
    }
}

#[test]
fn workers_that_a_trapping_host_has_started_trap_nothing() {
    let crowd = json!([{ "kind": "character", "count": 3000, "position": "scatter", "bot": "wander" }]);
    let scene = with(yard(), "entities", crowd);
    assert_ignores_the_mode(|| {
        let mut game = load(&scene);
        game.set_threads(3).unwrap();
        run(&mut game, 5);
        game.hash()
    });
}

#[test]
fn input_and_writes_are_the_same_in_any_mode() {
    assert_ignores_the_mode(|| {
        let mut game = load(&yard());
        let player = player(&game);
        let mut driver = FrameDriver::default();
        driver.add_to_axis(&game, player, "look_yaw", 0.1).unwrap();
        driver.add_to_axis(&game, player, "look_yaw", 1e-9).unwrap();
        game.set_action(player, "jump", 1e-40).unwrap();
        game.set_numbers(player, "input.move_x@1", &[0.7]).unwrap();
        assert!(game.write_bytes("character", "input.move_y@1", 0, &f32::NAN.to_ne_bytes()).is_err());
        driver.advance(&mut game, 0.11, |_| {});
        (game.hash(), driver.alpha().to_bits())
    });
}

#[test]
fn levels_are_read_and_queried_in_any_mode_with_no_game() {
    let path = |name: &str| std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    assert_ignores_the_mode(|| {
        let (mesh, _) = levels::read_mesh(&path("town.obj"), &lockstride::read_file).unwrap();
        let geometry = Geometry::new(&mesh).unwrap();
        let mover = Mover::new(&Settings::default()).unwrap();
        let mut body = Body::new([0.3, 30.0, 0.3]);
        mover.walk(&geometry, &mut body, [0.1, -40.0, 0.0]);
        let ray = geometry.raycast([0.3, 30.0, 0.3], [0.0, -1.0, 0.0], 100.0).unwrap();
        (mover.fits(&geometry, body.position), body.position, ray)
    });
    assert_ignores_the_mode(|| {
        let (map, _) = levels::read_tiles(&path("hills.tmx"), &lockstride::read_file).unwrap()[0].to_map(&[]).unwrap();
        let grid = TileGrid::new(&map);
        let swept: Vec<_> = grid.sweep([3.1, 0.1], [0.7, 0.9], [0.0, 99.0], &[levels::Tile::Solid]).collect();
        (swept, grid.move_box([3.1, 0.1], [0.7, 0.9], [0.0, 99.0]))
    });
}

#[test]
fn a_flushing_host_gets_the_same_hash_and_keeps_its_mode() {
    let crafts = json!({ "kind": "craft", "count": 9000, "position": [0, 0], "velocity": [1e-307, 0] });
    let scene = json!({ "kits": [{ "id": "arena" }], "entities": [crafts] });
    let play = |mode| {
        set_mode(mode);
        let mut game = load(&scene);
        game.set_threads(2).unwrap();
        run(&mut game, 3);
        game.load_save(&stored(&game)).unwrap();
        run(&mut game, 3);
        let halved = black_box(black_box(f64::MIN_POSITIVE) / 2.0).to_bits();
        set_mode(STANDARD);
        assert_eq!(halved == 0, mode == FLUSHING);
        assert!(game["craft"][lockstride::arena::craft::POSITION].iter().all(|[x, _]| x.is_subnormal()));
        game.hash()
    };
    assert_eq!(play(FLUSHING), play(STANDARD));
}
