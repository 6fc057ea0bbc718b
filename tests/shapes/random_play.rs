//! Random play with every 2D feature at once. After each tick, nobody is in a solid unless an event has said so.

use std::collections::BTreeSet;

use lockstride::levels::Tile;
use lockstride::physics::mover;
use lockstride::physics::platformer::{CRUSHED, Crushed, EMBEDDED, FLAGS, KIND, POSITION, VELOCITY};
use lockstride::{Entity, Game, Name, Simd, Value};
use lockstride_scenes::{Json, json};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::invariants::{intruders, outlines, pair};
use crate::support::{SOLVERS, Scene, seeded};

const SIDE: usize = 16;
const TICKS: u32 = 150;

/// A mover near a grid line, so that its faces are flush with tiles, planks and ladders, or just off them.
fn movers(speed: f64) -> impl Strategy<Value = Json> {
    let nudges =
        [select(&[0.0, 0.0, 0.05, -0.05, 0.11, -0.15, 0.5][..]), select(&[0.0, 0.05, -0.05, -0.11, 0.15, -0.3][..])];
    let sides = || select(&[0.05, 0.5, 1.0, 1.0, 1.05, 2.0, 2.15, 3.0][..]);
    let sort = select(&["pushes", "pushes", "pushes", "oneWay", "ghost"][..]);
    ([0..SIDE, 0..SIDE], nudges, [sides(), sides()], pair(1.0), 5..60_u32, sort).prop_map(
        move |(cell, nudge, size, way, period, sort)| {
            let swing = |tick: u32| f64::from((tick % (2 * period)).abs_diff(period)) * speed;
            let place = |tick| [0, 1].map(|axis| cell[axis] as f64 + nudge[axis] + way[axis] * swing(tick));
            let path: Vec<_> = (0..if speed > 0.0 { TICKS } else { 1 }).map(place).collect();
            json!({ "kind": "mover", "size": size, "path": path, "pushes": sort == "pushes", "oneWay": sort == "oneWay" })
        },
    )
}

prop_compose! {
    fn scenes(speed: f64)(
        (density, dice) in (0.05..0.35, vec(0.0..1.0, SIDE * SIDE)),
        glyphs in select(&["#", "##-H", "#--HH", "##//\\\\-H^X"][..]),
        shapes in prop_oneof![Just(Vec::new()), vec((outlines(), select(&[Tile::Solid, Tile::OneWay, Tile::Ladder][..])), 0..4)],
        size in select(&[[0.7, 0.9], [0.7, 0.9], [1.0, 1.0], [0.3, 0.4], [1.4, 1.8]][..]),
        (rate, solver) in (select(&[15, 60, 60, 144][..]), select(&SOLVERS[..])),
        places in vec(pair(7.0), 32),
        movers in vec(movers(speed), 1..9),
        seed in any::<u32>(),
    ) -> Scene {
        let glyph = |x, y| match dice[y * SIDE + x] {
            _ if y == SIDE - 1 => '#',
            die if die < density => glyphs.as_bytes()[(die * 1e6) as usize % glyphs.len()] as char,
            _ => '.',
        };
        let bodies = places.iter().map(|[x, y]| json!({ "kind": "platformer", "position": [x + 7.5, y + 7.0] }));
        let mut shapes = shapes;
        shapes.iter_mut().flat_map(|(outline, _)| &mut outline.corners).flatten().for_each(|side| *side += 8.0);
        Scene {
            rows: (0..SIDE).map(|y| (0..SIDE).map(|x| glyph(x, y)).collect()).collect(),
            origin: [0; 2],
            shapes,
            file: json!({ "tickRate": rate, "seed": seed, "entities": bodies.chain(movers).collect::<Vec<_>>(),
                "kits": [{ "id": "physics.platformer", "config": { "size": size, "solver": solver } }] }),
        }
    }
}

/// Presses buttons and throws bodies about. If it `teleports`, it also puts bodies and movers anywhere at all.
fn meddle(game: &mut Game, teleports: bool) {
    let random = game.random(Name::new("random play"));
    let die = |entity: Entity, throw: u64| random.fork(throw).unit(entity);
    let anywhere = |entity| [1, 2].map(|throw| die(entity, throw) * 14.0);
    for body in game[KIND].entities().to_vec() {
        let is_on = |chance: f64| f32::from(die(body, 1) < chance);
        match (die(body, 0) * 200.0) as u32 {
            0..8 => game.set_action(body, "move_x", (die(body, 1) * 3.0).floor() as f32 - 1.0),
            8..28 => game.set_action(body, "jump", is_on(0.6)),
            28..33 => game.set_action(body, "move_up", is_on(0.4)),
            33..38 => game.set_action(body, "move_down", is_on(0.2)),
            38 => game.set(body, VELOCITY, anywhere(body).map(|part| (part - 7.0) * 12.0)),
            39 if teleports => game.set(body, POSITION, anywhere(body)),
            _ => Ok(()),
        }
        .unwrap();
    }
    for mover in game[mover::KIND].entities().to_vec().into_iter().filter(|it| teleports && die(*it, 0) < 0.02) {
        game.call("mover.teleport", Some(mover), &[Value::of(&anywhere(mover))]).unwrap();
    }
}

/// The bodies that reach into a mover that pushes.
fn in_pushers(game: &Game, size: [f64; 2], depth: f64) -> BTreeSet<Entity> {
    let movers = &game[mover::KIND];
    let is_in = |at: &[f64; 2], row: usize| {
        let corner = movers[mover::POSITION][row];
        let sides = movers[mover::SIZE][row];
        (0..2).all(|axis| at[axis] + size[axis] > corner[axis] + depth && at[axis] < corner[axis] + sides[axis] - depth)
    };
    let pushers = || (0..movers.len()).filter(|row| movers[mover::SORT][*row] == mover::PUSHES);
    let bodies = game[KIND].entities().iter().zip(&game[KIND][POSITION]).zip(&game[KIND][FLAGS]);
    let free = bodies.filter(|(_, flags)| *flags & EMBEDDED == 0).map(|(body, _)| body);
    free.filter(|(_, at)| pushers().any(|row| is_in(at, row))).map(|(body, _)| *body).collect()
}

/// Plays a scene on two paths, and calls `check` with the game and the crushed bodies of each tick.
fn play(scene: &Scene, teleports: bool, mut check: impl FnMut(&Game, &[Entity])) {
    let size = scene.body_size();
    let [mut game, mut portable] = [Simd::Auto, Simd::Off].map(|simd| scene.load(simd));
    let solids = scene.solids();
    let mut excused = BTreeSet::new();
    for tick in 0..TICKS {
        meddle(&mut game, teleports);
        portable.restore(&game.snapshot()).unwrap();
        game.step();
        portable.step();
        assert_eq!((game.hash(), game.hash_events(0)), (portable.hash(), portable.hash_events(0)), "in tick {tick}");
        assert_eq!(intruders(scene, &solids, &game), [[0.0; 2]; 0], "in tick {tick}");

        let crushed: Vec<_> = game.events().filter(|it| it.get::<Crushed>().is_some()).map(|it| it.entity()).collect();
        excused.extend(&crushed);
        for body in in_pushers(&game, size, 1e-7) {
            let is_flagged = game.get(body, FLAGS).unwrap() & CRUSHED != 0;
            assert!(excused.contains(&body) && is_flagged, "in a mover in tick {tick}: {:?}", game.get(body, POSITION));
        }
        excused = &excused & &in_pushers(&game, size, 0.0);
        check(&game, &crushed);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn only_a_crush_leaves_a_body_in_a_solid(scene in prop_oneof![scenes(0.0), scenes(0.06), scenes(0.7)]) {
        play(&scene, true, |_, _| {});
    }

    #[test]
    fn movers_that_stand_still_crush_nobody(scene in scenes(0.0)) {
        play(&scene, false, |game, crushed| assert!(game.tick() == 1 || crushed.is_empty(), "in tick {}", game.tick()));
    }

    #[test]
    fn shaped_hazards_and_goals_are_met_alike_on_both_paths(
        mut scene in scenes(0.06),
        triggers in vec((outlines(), select(&[Tile::Hazard, Tile::Goal][..])), 1..5),
    ) {
        for (mut outline, tile) in triggers {
            outline.corners.iter_mut().flatten().for_each(|side| *side += 8.0);
            scene.shapes.push((outline, tile));
        }
        play(&scene, true, |_, _| {});
    }
}
