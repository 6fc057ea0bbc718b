//! Solids that are put around a character, and characters that are put into solids.

use lockstride::modes::character::EMBEDDED;
use lockstride_scenes::athletes::MOVES;

use crate::course::{course, scene_for, start};
use crate::play::{Play, Scene, json, pool, scene, value};

impl Play {
    /// Spawns a cube with its centre so far along z from the player's middle, and makes a step.
    fn drop_cube(&mut self, kind: &str, side: f64, offset: f64) -> [f64; 3] {
        let [x, y, z] = self.feet();
        let centre = [x, y + 0.9, z + offset];
        self.game.spawn(&value(&json!({ "kind": kind, "size": [side, side, side], "position": centre }))).unwrap();
        self.run(1);
        centre
    }

    fn is_embedded(&self) -> bool {
        self.game.get(self.player, EMBEDDED).unwrap() != 0
    }

    fn is_outside(&self, centre: [f64; 3], side: f64) -> bool {
        let [x, y, z] = self.feet();
        let gaps = [(x - centre[0]).abs() - 0.3, (y + 0.9 - centre[1]).abs() - 0.9, (z - centre[2]).abs() - 0.3];
        gaps.iter().any(|gap| *gap > side / 2.0 - 0.01)
    }
}

/// A player at rest in each preset that can be, and one in each move.
fn in_every_mode() -> impl Iterator<Item = (&'static str, Play)> {
    let presets = [("walk", 0.0), ("fly", 5.0), ("space", 5.0), ("swim", 8.7)].map(|(id, height)| {
        let scene = if id == "swim" { scene(&[id], height).zone(pool()) } else { scene(&[id], height) };
        let mut play = scene.play();
        play.set_mode(id);
        play.run(5);
        (id, play)
    });
    presets.into_iter().chain(MOVES.map(|id| (id, start(id, scene_for(id)))))
}

#[test]
fn in_every_mode_a_character_is_pushed_out_of_a_crate() {
    // It grazes the capsule, cuts its axis, and holds all of it.
    for (kind, side, offset) in
        [("platform", 1.0, 0.6), ("piece", 1.0, 0.4), ("platform", 2.6, 0.1), ("piece", 2.6, 0.0)]
    {
        for (id, mut play) in in_every_mode() {
            let centre = play.drop_cube(kind, side, offset);
            assert!(
                play.is_outside(centre, side) && !play.is_embedded(),
                "{id} in a {kind} of {side}: {:?}",
                play.feet()
            );
        }
    }
}

#[test]
fn in_every_mode_one_too_deep_to_get_out_is_flagged_once_and_stays_until_the_crate_is_gone() {
    for (id, mut play) in in_every_mode() {
        let feet = play.feet();
        play.drop_cube("piece", 8.0, 0.0);
        assert!(play.steer(1.0, 0.0).run(30).is_embedded(), "{id}");
        assert_eq!((play.feet(), play.events("character.embedded").len()), (feet, 1), "{id}");
        play.game.despawn(play.game["piece"].entities()[0]).unwrap();
        assert!(!play.run(1).is_embedded(), "{id}");
    }
}

#[test]
fn a_character_that_is_put_wholly_inside_a_box_of_the_level_leaves_it_or_is_flagged() {
    let block = |half: f64| course(0.0).block([-half, 0.0, -half], [half, 2.0 * half, half]);
    assert!(block(1.4).play().run(1).is_outside([0.0, 1.4, 0.0], 2.8));

    let mut play = block(4.0).play();
    assert!(play.steer(1.0, 0.0).run(120).is_embedded() && play.feet() == [0.0; 3] && play.entered().is_empty());
    play.call("teleport", json!([[9, 0, 0]]));
    assert!(!play.run(5).is_embedded());
    play.game.set(play.player, lockstride::modes::character::POSITION, [0.0; 3]).unwrap();
    assert!(play.run(1).is_embedded());
}

#[test]
fn a_room_of_sheets_is_no_solid() {
    let room = lockstride_scenes::shapes::Block::new([-4.0, -0.5, -4.0], [4.0, 4.0, 4.0]);
    let mesh = lockstride::levels::Mesh::from(room.triangles().collect::<Vec<_>>());
    let mut play = Play::new(lockstride::loader().provide(mesh).load_str(&course(0.0).to_string()).unwrap());
    assert!(play.steer(1.0, 0.0).run(30).feet()[0] > 1.5 && !play.is_embedded());
}

#[test]
fn a_capsule_that_nobody_moves_is_flagged_and_stays() {
    let mut play = course(2.0).mode(json!({ "id": "cutscene", "driver": "kit" })).play();
    play.call("enterMode", json!(["cutscene", "director"]));
    for (side, offset) in [(1.0, 0.6), (8.0, 0.0)] {
        assert!(!play.run(2).is_embedded());
        play.drop_cube("platform", side, offset);
        assert!(play.run(5).is_embedded() && play.feet() == [0.0, 2.0, 0.0]);
        play.game.despawn(play.game["platform"].entities()[0]).unwrap();
    }
    assert_eq!(play.events("character.embedded").len(), 2);
}

#[test]
fn the_way_out_of_a_crate_is_never_through_a_wall() {
    for (side, wall) in [(1.0, 0.1), (3.0, 0.5)] {
        let mut play = course(0.0).block([0.31, 0.0, -9.0], [0.31 + wall, 9.0, 9.0]).play();
        let keys = json!({ "kind": "piece", "size": [side, 3, side], "position": [0.2 - side / 2.0, 1.5, 0] });
        play.run(2).game.spawn(&value(&keys)).unwrap();
        assert!(play.run(2).feet()[0] < 0.02, "{:?}", play.feet());
    }
}
