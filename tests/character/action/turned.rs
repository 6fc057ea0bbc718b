//! A scene that is turned as a whole, gravity included, plays as it does upright.

use lockstride::modes::character::CAMERA;
use lockstride::physics::Frame;
use lockstride_scenes::shapes::Block;
use lockstride_scenes::{Json, json};

use super::rig::{Rig, assert_close, with};

const FLOOR: Block = Block::new([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]);

#[derive(Default)]
struct Course {
    blocks: Vec<Block>,
    feet: [f64; 3],
    /// An action, and the ticks in which it is held.
    presses: Vec<(&'static str, f32, std::ops::Range<u64>)>,
    /// The centre of a ball of water of 20 m.
    water: Option<[f64; 3]>,
    rail: Option<[[f64; 3]; 2]>,
    /// The velocity and the angular velocity of a deck under the feet.
    deck: Option<[[f64; 3]; 2]>,
}

impl Course {
    fn scene(&self, frame: &Frame) -> Json {
        let turn = |point: [f64; 3]| frame.to_world(point);
        let triangles = Vec::from_iter(self.blocks.iter().flat_map(Block::triangles).map(|it| it.map(turn)));
        let ball = |id: &str, center, radius: f64| json!({ "id": id, "shape": "sphere", "center": turn(center), "radius": radius });
        let air = json!({ "gravity": { "direction": turn([0.0, -1.0, 0.0]) }, "wind": turn([0.0, 0.5, 2.0]) });
        let mut zones = vec![with(ball("air", [0.0; 3], 500.0), air)];
        zones.extend(self.water.map(|center| with(ball("pond", center, 20.0), json!({ "tags": ["water"] }))));
        let mut entities = vec![json!({ "name": "player", "kind": "character", "position": turn(self.feet) })];
        entities.extend(self.deck.map(|[velocity, spin]| {
            let pose = json!({ "position": turn([0.0, -0.5, 0.0]), "rotation": frame.rotation() });
            with(pose, json!({ "kind": "platform", "size": [20, 1, 20], "velocity": turn(velocity), "angularVelocity": turn(spin) }))
        }));
        let rails = Vec::from_iter(self.rail.map(|points| json!({ "id": "rail", "points": points.map(turn) })));
        json!({
            "kits": [{ "id": "character.third_person" }, { "id": "movement.traversal" }],
            "level": { "triangles": triangles, "material": "belt" },
            "data": { "zones": zones, "rails": rails, "materials": [{ "id": "belt", "conveyor": turn([0.0, 0.0, 0.3]) }] },
            "entities": entities,
        })
    }

    /// It must pass through some modes.
    #[track_caller]
    fn assert_plays_alike(self, modes: &[&str]) {
        let play = |up: [f64; 3]| {
            let (frame, _) = Frame::UPRIGHT.toward(up, f64::INFINITY, 0.0);
            let mut rig = Rig::new(&self.scene(&frame));
            rig.record(170, |rig| {
                let tick = rig.game.tick();
                self.presses.iter().for_each(|(action, ..)| _ = rig.hold(action, 0.0));
                self.presses.iter().filter(|it| it.2.contains(&tick)).for_each(|it| _ = rig.hold(it.0, it.1));
                (frame.to_local(rig.feet()), frame.to_local(rig.get(CAMERA)), rig.mode())
            })
        };
        let upright = play([0.0, 1.0, 0.0]);
        for mode in modes {
            assert!(upright.iter().any(|(.., seen)| seen == mode), "it never was in `{mode}`");
        }
        for up in [[0.0, -1.0, 0.0], [0.48, -0.6, 0.64]] {
            for (turned, upright) in play(up).into_iter().zip(&upright) {
                assert_eq!(turned.2, upright.2, "at {:?}", upright.0);
                assert_close(turned.0, upright.0, 0.01);
                assert_close(turned.1, upright.1, 0.01);
            }
        }
    }
}

#[test]
fn stairs_jumps_crouches_and_dashes() {
    let step = |step: i32| Block::new([1.0 + 0.3 * f64::from(step), 0.0, -5.0], [9.0, 0.17 * f64::from(step + 1), 5.0]);
    let presses =
        vec![("move_x", 1.0, 0..170), ("jump", 1.0, 70..75), ("crouch", 1.0, 20..40), ("dash", 1.0, 150..152)];
    Course { blocks: (0..6).map(step).chain([FLOOR]).collect(), presses, ..Course::default() }
        .assert_plays_alike(&["dash"]);
}

#[test]
fn a_climb_and_a_mantle() {
    let blocks = vec![FLOOR, Block::new([1.0, 0.0, -9.0], [9.0, 3.03, 9.0])];
    Course { blocks, presses: vec![("move_x", 1.0, 0..170)], ..Course::default() }
        .assert_plays_alike(&["climb", "ledge"]);
}

#[test]
fn a_glide_in_the_wind_and_a_swim() {
    let presses = vec![("move_x", 1.0, 0..170), ("jump", 1.0, 5..8), ("jump", 1.0, 50..52)];
    Course { feet: [0.0, 3.0, 0.0], water: Some([0.0, -20.0, 0.0]), presses, ..Course::default() }
        .assert_plays_alike(&["glide", "swim"]);
}

#[test]
fn hops_out_of_water() {
    let presses = vec![("jump", 1.0, 60..63), ("jump", 1.0, 150..153)];
    Course { feet: [0.0, -1.3, 0.0], water: Some([0.0, -20.0, 0.0]), presses, ..Course::default() }
        .assert_plays_alike(&["swim", "walk"]);
}

#[test]
fn a_rope() {
    let blocks = vec![Block::new([-9.0, 9.0, -9.0], [9.0, 10.0, 9.0])];
    let presses = vec![("look_pitch", 1.0, 0..170), ("grapple", 1.0, 2..170), ("reel", 1.0, 60..80)];
    Course { blocks, presses, ..Course::default() }.assert_plays_alike(&["grapple"]);
}

#[test]
fn a_rail_and_a_slide() {
    let rail = Some([[-1.0, 0.0, 0.0], [30.0, -9.0, 0.0]]);
    Course { feet: [0.0, 1.0, 0.1], rail, ..Course::default() }.assert_plays_alike(&["grind"]);
    let blocks = vec![Block::around([0.0, -3.0, 0.0].into(), [60.0, 1.0, 9.0], [0.0, 0.0, 1.0])];
    Course { blocks, ..Course::default() }.assert_plays_alike(&["slide"]);
}

#[test]
fn a_deck_that_moves_and_tilts() {
    let deck = Some([[3.0, 1.0, 0.0], [0.1, 0.5, 0.05]]);
    let presses = vec![("move_y", 1.0, 20..50), ("jump", 1.0, 70..75)];
    Course { feet: [2.0, 0.0, 1.0], deck, presses, ..Course::default() }.assert_plays_alike(&["walk"]);
}
