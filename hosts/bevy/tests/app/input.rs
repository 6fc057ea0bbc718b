//! Taps lost or doubled by the fixed step: bevyengine/bevy#6183 and idanarye/bevy-tnua#100.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use lockstride::modes::character::{JUMP, LOOK_YAW, MOVE_X};
use lockstride::{BUTTONS, Game, Input, Value};
use lockstride_bevy::{LockstrideSystems, Mirror, Simulation};

use crate::rig::{CHARACTER, Rig};

const FRAME_RATES: [u32; 4] = [20, 60, 144, 240];

/// What each tick saw of the player's input, and the hash after it.
#[derive(Resource, Default)]
struct Seen(Vec<(Input, u64)>);

fn recording_rig() -> Rig {
    let note = |game: Res<Simulation>, mut seen: ResMut<Seen>| {
        seen.0.push((game.input(game.find("player").unwrap()).unwrap(), game.hash()));
    };
    let mut rig = Rig::new(CHARACTER, &[Mirror::characters()]);
    rig.app.init_resource::<Seen>().add_systems(FixedUpdate, note.after(LockstrideSystems::Step));
    rig
}

fn seen(rig: &Rig) -> &[(Input, u64)] {
    &rig.app.world().resource::<Seen>().0
}

/// Taps jump for one frame, waits until well after the landing, and turns by 10 in every frame. Returns the frames.
fn tap_and_turn(rig: &mut Rig, fps: u32, taps: u32) -> u32 {
    // The odd frame makes the taps fall at every phase of the tick.
    let player = rig.find("player");
    let period = fps * 5 / 4 + 1;
    rig.ticks(2.0);
    for frame in 0..taps * period {
        rig.game_mut().set_action(player, "jump", f32::from(frame % period == 0)).unwrap();
        rig.game_mut().add_to_axis(player, "look_yaw", 10.0).unwrap();
        rig.frame(1.0 / f64::from(fps));
    }
    rig.ticks(1.0);
    taps * period
}

#[test]
fn a_hundred_taps_are_a_hundred_jumps_and_no_look_is_lost() {
    for fps in FRAME_RATES {
        let mut rig = Rig::new(CHARACTER, &[]);
        rig.game_mut().watch("character.jumped").unwrap();
        let frames = tap_and_turn(&mut rig, fps, 100);
        assert_eq!(rig.heard::<Value>().len(), 100, "at {fps} fps");
        assert_eq!(rig.game().get(rig.find("player"), LOOK_YAW), Ok(10.0 * frames as f32), "at {fps} fps");
    }
}

#[test]
fn recorded_input_gives_the_same_hashes_at_every_frame_rate() {
    let mut original = recording_rig();
    tap_and_turn(&mut original, 144, 3);
    let recorded = seen(&original);
    for fps in FRAME_RATES {
        let mut rig = recording_rig();
        let inputs = recorded.to_vec();
        let play = move |mut game: ResMut<Simulation>| {
            let player = game.find("player").unwrap();
            let input = inputs.get(game.tick() as usize);
            game.set_input(player, input.map(|it| it.0).unwrap_or_default()).unwrap();
        };
        rig.app.add_systems(FixedUpdate, play.before(LockstrideSystems::Step));
        (0..5 * fps).for_each(|_| rig.frame(1.0 / f64::from(fps)));
        assert_eq!(&seen(&rig)[..recorded.len()], recorded, "at {fps} fps");
    }
}

#[test]
fn two_taps_between_two_ticks_are_seen_one_after_the_other() {
    let mut rig = recording_rig();
    let player = rig.find("player");
    for value in [1.0, 0.0, 1.0, 0.0] {
        rig.game_mut().set_action(player, "jump", value).unwrap();
        rig.ticks(0.1);
    }
    rig.ticks(5.0);
    assert_eq!(seen(&rig).iter().map(|it| it.0.buttons).collect::<Vec<_>>(), [JUMP, 0, JUMP, 0, 0]);
}

#[test]
fn a_held_button_outlasts_a_restore() {
    let mut rig = Rig::new(CHARACTER, &[]);
    let player = rig.find("player");
    let start = rig.game().snapshot();
    rig.game_mut().set_action(player, "jump", 1.0).unwrap();
    rig.ticks(3.0);
    rig.game_mut().restore(&start).unwrap();
    rig.ticks(1.0);
    assert_eq!(rig.game().get(player, BUTTONS), Ok(JUMP));
}

#[test]
fn other_writes_count_only_once_the_entity_is_released() {
    let mut rig = Rig::new(CHARACTER, &[]);
    let player = rig.find("player");
    let overwrite = |rig: &mut Rig| {
        Game::set_action(rig.game_mut(), player, "move_x", -1.0).unwrap();
        rig.ticks(1.0);
        rig.game().get(player, MOVE_X).unwrap()
    };
    rig.game_mut().set_action(player, "move_x", 1.0).unwrap();
    assert_eq!(overwrite(&mut rig), 1.0);
    rig.game_mut().release(player);
    assert_eq!(overwrite(&mut rig), -1.0);
}

#[test]
fn the_fixed_schedule_runs_at_the_rate_of_the_game() {
    let mut rig = Rig::new(r#"{"tickRate": 12.5, "kits": [{"id": "arena"}]}"#, &[]);
    (0..200).for_each(|_| rig.frame(0.01));
    assert_eq!(rig.game().tick(), 25);
}
