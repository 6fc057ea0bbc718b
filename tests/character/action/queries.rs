use lockstride::modes::character::{HEIGHT, KIND, POSITION, UP};
use lockstride::modes::control;
use lockstride::physics::{Capsule, WorldQuery};
use lockstride::spatial::layers::QueryOptions;
use lockstride::{Entity, Game, Name, Random};
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{json, load};

use super::rig::{Rig, block, floor, space};
use crate::play::assert_near;

#[test]
fn a_query_sees_characters_where_they_are_now_and_not_through_walls() {
    let target = json!({ "name": "target", "kind": "character", "position": [5, 0, 0] });
    let mut rig =
        Rig::new(&space(&[floor(), block([8.0, 0.0, -9.0], [9.0, 4.0, 9.0])], [0.0; 3], json!({}), &[target]));
    let target = rig.game.find("target").unwrap();
    let ray = |rig: &mut Rig| {
        let hit = rig.call("physics.world.raycast", json!([[0, 1, 0], [1, 0, 0], 50, { "characters": true }]));
        ((hit["distance"].as_f64().unwrap() * 1e3).round() / 1e3, hit["entity"] == "target")
    };
    assert_eq!(ray(&mut rig), (4.7, true));
    let start = rig.game.snapshot();
    rig.game.set(target, POSITION, [3.0, 0.0, 0.0]).unwrap();
    assert_eq!(ray(&mut rig), (2.7, true));
    rig.game.set(target, POSITION, [12.0, 0.0, 0.0]).unwrap();
    assert_eq!(ray(&mut rig), (8.0, false));
    rig.game.restore(&start).unwrap();
    assert_eq!(ray(&mut rig), (4.7, true));

    let hit = rig.call("physics.world.castCapsule", json!([[0, 0, 0], 0.5, 2, [1, 0, 0], 50, { "characters": true }]));
    assert_near(hit["distance"].as_f64().unwrap(), 4.2, 1e-5, "a capsule's way");
    let lying = json!([[2, 1, 0], 0.2, 3, { "characters": true, "up": [1, 0, 0] }]);
    assert_near(rig.call("physics.world.overlap", lying)[0]["depth"].as_f64().unwrap(), 0.3, 1e-5, "the overlap");
    let past = json!([[-2, 1, 0], [1, 0, 0], 50, { "characters": true, "except": "player" }]);
    assert_eq!(rig.call("physics.world.raycast", past)["entity"], "target");
    rig.game.despawn(target).unwrap();
    assert_eq!(ray(&mut rig), (8.0, false));
    let fault = rig.try_call("physics.world.raycast", json!([[0, 1, 0], [1, 0, 0], 50, { "character": true }]));
    assert!(fault.unwrap_err().to_string().contains("characters"));
}

/// How far an upright capsule is from the character in a row, by sampling its own axis.
fn gap(game: &Game, row: usize, capsule: Capsule, feet: Vector) -> f64 {
    let table = &game[KIND];
    let radius = control::size(game, table.entities()[row]).unwrap().radius;
    let up = Vector::from(table[UP][row].map(f64::from));
    let foot = Vector::from(table[POSITION][row]) + up * radius;
    let length = f64::from(table[HEIGHT][row]) - 2.0 * radius;
    let distances = (0..=20).map(|step| {
        let height = capsule.radius + (capsule.height - 2.0 * capsule.radius) * f64::from(step) / 20.0;
        let way = feet + Vector::from([0.0, height, 0.0]) - foot;
        (way - up * way.dot(up).clamp(0.0, length)).length()
    });
    distances.fold(f64::INFINITY, lockstride::math::min) - radius - capsule.radius
}

#[test]
fn casts_and_overlaps_among_a_mixed_crowd_agree_with_trying_everyone() {
    let mut draws = 0;
    let mut unit = || {
        draws += 1;
        Random::new(3, draws, Name::new("queries")).unit(Entity::NONE)
    };
    let mut point = |side: f64| Vector::from([(); 3].map(|()| side * (unit() - 0.5)));
    let entities = Vec::from_iter((0..150).map(|index| {
        let [radius, height] = [[0.05, 0.2], [0.3, 1.8], [0.3, 1.8], [0.8, 6.0]][index % 4];
        let [position, up] = [point(20.0), point(1.0)].map(<[f64; 3]>::from);
        json!({ "kind": "character", "position": position, "up": up, "radius": radius, "height": height })
    }));
    let game = load(&json!({ "kits": [{ "id": "character.first_person" }], "entities": entities }));
    let mut options = QueryOptions::default();
    options.characters = true;
    let query = WorldQuery::new(&game, options);
    let mut hits = 0;
    for trial in 0..60 {
        let capsule = [Capsule { radius: 0.0, height: 0.0 }, Capsule { radius: 0.5, height: 2.0 }][trial % 2];
        let [feet, way] = [point(16.0), point(1.0).unit()];
        let gaps = |distance: f64| Vec::from_iter((0..150).map(|row| gap(&game, row, capsule, feet + way * distance)));
        let at_start = gaps(0.0);
        let mut contacts = Vec::new();
        query.overlap(capsule, feet.into(), &mut contacts);
        assert_eq!(contacts.len(), at_start.iter().filter(|gap| **gap < 0.0).count(), "trial {trial}");

        let hit = match trial % 2 {
            0 => query.raycast(feet.into(), way.into(), 15.0),
            _ => query.cast_capsule(capsule, feet.into(), way.into(), 15.0),
        };
        let end = hit.map_or(15.0, |hit| hit.distance);
        for step in 0..=50 {
            let is_clear =
                gaps(end * f64::from(step) / 50.0).iter().zip(&at_start).all(|(now, then)| *now > -1e-4 || *then < 0.0);
            assert!(is_clear, "trial {trial} passed through someone");
        }
        if let Some(hit) = hit {
            let row = control::row(&game, hit.entity).unwrap();
            assert!(gaps(end)[row] < 2e-3 && at_start[row] > 0.0, "trial {trial} hit thin air");
            hits += 1;
        }
    }
    assert!(hits > 15, "only {hits} hit anyone");
}
