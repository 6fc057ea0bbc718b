//! What holds among any shapes, at any size, speed and tick rate.

use lockstride::levels::Tile;
use lockstride::physics::platformer::{EMBEDDED, FLAGS, HIT_WALL, KIND, POSITION};
use lockstride::{BUTTONS, Game, Simd, Value};
use lockstride_scenes::outlines::Outline;
use lockstride_scenes::platformer::{hilly, mover, swept};
use lockstride_scenes::{json, load, run};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{SOLVERS, Scene, seeded};

const SIDE: usize = 16;

/// Often on a quarter of a tile, where edges meet exactly.
fn number(most: f64) -> impl Strategy<Value = f64> {
    (-most..most, any::<bool>()).prop_map(|(any, is_round)| if is_round { (any * 4.0).round() / 4.0 } else { any })
}

pub(crate) fn pair(most: f64) -> impl Strategy<Value = [f64; 2]> {
    [number(most), number(most)]
}

/// Within 11 tiles of zero. It may cross itself.
pub(crate) fn outlines() -> impl Strategy<Value = Outline> {
    let corners = prop_oneof![vec(pair(3.0), 3..7), vec(pair(0.6), 3..9), vec([number(3.0), number(0.3)], 3..7)];
    let outlines = (pair(8.0), corners, prop::bool::weighted(0.75)).prop_map(|([x, y], corners, is_closed)| Outline {
        corners: corners.into_iter().map(|[dx, dy]| [x + dx, y + dy]).collect(),
        is_closed,
    });
    // The checker takes every edge for solid, also those of a vertical spike with nothing in it.
    let has_spike = |it: &Outline| it.corners.iter().any(|a| it.corners.iter().filter(|b| a[0] == b[0]).count() > 2);
    outlines.prop_map(move |it| Outline { is_closed: it.is_closed && !has_spike(&it), ..it })
}

prop_compose! {
    fn scenes()(
        density in 0.0..0.25,
        dice in vec(0.0..1.0, SIDE * SIDE),
        shapes in vec((outlines(), select(&[Tile::Solid, Tile::Solid, Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::Hazard][..])), 0..9),
        origin in select(&[0, -8, -1_000_000, 999_983][..]),
        size in [select(&[0.001, 0.25, 0.7, 0.7, 1.0, 2.3, 5.0, 5.5][..]), select(&[0.001, 0.5, 0.9, 1.0, 1.8, 5.0][..])],
        (rate, solver) in (select(&[7, 29, 60, 144][..]), select(&SOLVERS[..])),
        (max_slope, step_height) in (select(&[0.0, 30.0, 45.0, 50.0, 50.0, 80.0, 90.0][..]), select(&[0.0, 0.25, 0.25, 0.6, 1.0][..])),
        bodies in vec((pair(9.0), prop_oneof![pair(10.0), pair(70.0), pair(2000.0)], select(&[0, 0, 0, 0, 2, 4][..])), 24..40),
        movers in vec((pair(8.0), prop_oneof![pair(0.2), pair(2.0)], [0.1..3.0, 0.1..3.0], select(&["pushes", "oneWay", "ghost"][..])), 0..3),
        seed in any::<u32>(),
    ) -> Scene {
        let place = |offset: [f64; 2]| offset.map(|offset| f64::from(origin) + 8.0 + offset);
        let bodies = bodies.into_iter().map(|(offset, velocity, buttons)| {
            json!({ "kind": "platformer", "position": place(offset), "velocity": velocity, "bot": "wander",
                "columns": { "input.buttons@1": buttons } })
        });
        let movers = movers.into_iter().map(|([x, y], [dx, dy], size, sort)| {
            let mut mover = mover(size, 40, |tick| place([x + dx * (tick % 13.0), y + dy * (tick % 13.0)]));
            mover["pushes"] = json!(sort == "pushes");
            mover["oneWay"] = json!(sort == "oneWay");
            mover
        });
        let glyph = |x, y| match dice[y * SIDE + x] {
            _ if y == SIDE - 1 => '#',
            die if die < density * (if y == SIDE - 2 { 3.0 } else { 1.0 }) => b"##//\\\\#/\\-H"[(die * 1e6) as usize % 11] as char,
            _ => '.',
        };
        let config = json!({ "size": size, "solver": solver, "maxSlope": max_slope, "stepHeight": step_height });
        let placed = |(outline, tile): (Outline, Tile)| (Outline { corners: outline.corners.into_iter().map(place).collect(), ..outline }, tile);
        Scene {
            rows: (0..SIDE).map(|y| (0..SIDE).map(|x| glyph(x, y)).collect()).collect(),
            origin: [origin; 2],
            shapes: shapes.into_iter().map(placed).collect(),
            file: json!({ "tickRate": rate, "seed": seed, "kits": [{ "id": "physics.platformer", "config": config }],
                "entities": bodies.chain(movers).collect::<Vec<_>>() }),
        }
    }
}

/// The bodies that reach into a solid, and do not say so. What is above or below the level was left out of it.
pub(crate) fn intruders(scene: &Scene, solids: &[Outline], game: &Game) -> Vec<[f64; 2]> {
    let size = scene.body_size();
    let rows = f64::from(scene.origin[1])..=f64::from(scene.origin[1]) + SIDE as f64 - size[1];
    let bodies = game[KIND][POSITION].iter().zip(&game[KIND][FLAGS]);
    let free = bodies.filter(|(position, flags)| *flags & EMBEDDED == 0 && rows.contains(&position[1]));
    free.map(|(position, _)| *position)
        .filter(|position| solids.iter().any(|it| it.cuts(*position, size, 1e-7)))
        .collect()
}

fn future(game: &mut Game) -> (u64, u64) {
    game.step();
    (game.hash(), game.hash_events(0))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_width_gives_the_same_bits_and_leaves_no_body_in_a_shape(scene in scenes()) {
        let mut games = [Simd::Off, Simd::UpTo128, Simd::UpTo256, Simd::Auto].map(|simd| scene.load(simd));
        let solids = scene.solids();
        for tick in 0..60 {
            let before = games[0][KIND][FLAGS].to_vec();
            let [portable, vectors @ ..] = games.each_mut().map(future);
            prop_assert_eq!(vectors, [portable; 3], "in tick {}", tick);
            prop_assert_eq!(intruders(&scene, &solids, &games[0]), [[0.0; 2]; 0], "in tick {}", tick);
            let stuck = before.iter().zip(&games[0][KIND][FLAGS]).position(|(old, new)| !old & new & EMBEDDED != 0);
            let stuck = stuck.filter(|_| tick > 0).map(|row| (row, games[0][KIND][POSITION][row]));
            prop_assert_eq!(stuck, None, "embedded in tick {} with {}", tick, scene.file["kits"]);
        }
    }

    #[test]
    fn nobody_passes_through_a_line_at_any_speed(heights in vec(-3.0..3.0_f64, 9), mut scene in scenes()) {
        let origin = f64::from(scene.origin[0]);
        let corners = (0..).zip(&heights).map(|(n, y)| [origin + f64::from(n) * 2.0, origin + 11.0 + y]).collect();
        scene.shapes.push((Outline { corners, is_closed: false }, Tile::Solid));
        let under = scene.shapes.last().unwrap().0.corners.iter().copied();
        let under = Outline { corners: under.chain([[origin + 16.0, 1e9], [origin, 1e9]]).collect(), is_closed: true };
        let mut game = scene.load(Simd::Auto);
        let sides = |game: &Game| game[KIND][POSITION].iter().map(|at| under.holds(at.map(|side| side + 5e-4))).collect::<Vec<_>>();
        game.step();
        let first = sides(&game);
        for tick in 1..60 {
            game.step();
            prop_assert_eq!(&sides(&game), &first, "in tick {}", tick);
        }
    }

    #[test]
    fn scattered_bodies_start_in_free_places(mut scene in scenes()) {
        scene.file["entities"] = json!([]);
        let mut game = scene.load(Simd::Auto);
        match game.spawn(&Value::of(&json!({ "kind": "platformer", "count": 50, "position": "scatter" }))) {
            Ok(_) => prop_assert_eq!(intruders(&scene, &scene.solids(), &game), [[0.0; 2]; 0]),
            Err(error) => prop_assert!(error.to_string().contains("no free place"), "{error}"),
        }
    }

    #[test]
    fn a_shape_far_off_changes_no_bit_among_whole_tiles(mut scene in scenes()) {
        scene.shapes.clear();
        scene.rows.iter_mut().for_each(|row| *row = row.replace(['/', '\\'], "#"));
        scene.rows[SIDE - 1] = "#".repeat(SIDE);
        scene.rows.extend(vec![String::new(); 600]);
        let mut plain = scene.load(Simd::Auto);
        scene.rows[SIDE + 599] = "/".into();
        let mut sloped = scene.load(Simd::Auto);
        for _ in 0..20 {
            prop_assert_eq!(future(&mut plain), future(&mut sloped));
        }
    }
}

#[test]
fn a_crowd_on_hills_has_one_hash_on_every_path_and_after_a_restore() {
    for scene in [hilly(5003), swept(hilly(5003))] {
        let mut first = load(&scene);
        run(&mut first, 30);
        let snapshot = first.snapshot();
        let wanted = (0..60).map(|_| future(&mut first)).collect::<Vec<_>>();
        for (threads, simd) in [(1, Simd::Off), (2, Simd::UpTo256), (7, Simd::UpTo128)] {
            let mut game = load(&scene);
            game.set_threads(threads).unwrap();
            game.set_simd(simd);
            game.restore(&snapshot).unwrap();
            assert_eq!((0..60).map(|_| future(&mut game)).collect::<Vec<_>>(), wanted);
        }
    }
}

/// Holding `move_down` sends a body to the full solver, and changes nothing else in a level with no ledges.
#[test]
fn the_heightfield_step_agrees_with_the_full_solver() {
    for (solver, rate, size) in
        [("axis", 60, [0.7, 0.9]), ("swept", 60, [0.7, 0.9]), ("axis", 20, [1.0, 0.5]), ("swept", 30, [1.6, 1.8])]
    {
        let mut scene = hilly(2000);
        scene["kits"][0]["config"] = json!({ "solver": solver, "size": size });
        scene["tickRate"] = json!(rate);
        let mut game = load(&scene);
        let mut twin = load(&scene);
        for _ in 0..100 {
            twin.restore(&game.snapshot()).unwrap();
            let held: Vec<_> = game[KIND][BUTTONS].iter().map(|buttons| buttons | 4).collect();
            twin.write(KIND, BUTTONS, 0, &held).unwrap();
            let before = game[KIND][POSITION].to_vec();
            game.step();
            twin.step();
            for (row, start) in before.iter().enumerate() {
                let [usual, full] = [&game, &twin].map(|it| (it[KIND][POSITION][row], it[KIND][FLAGS][row]));
                let is_near = (0..2).all(|axis| (usual.0[axis] - full.0[axis]).abs() < 1e-7);
                // The full solver takes a move that ends a rounding error inside a wall as stopped by it.
                let is_alike = usual.1 == full.1 || usual.0[0] != full.0[0] && usual.1 | HIT_WALL == full.1;
                assert!(is_near && is_alike, "{solver} at {rate} Hz, from {start:?}: {usual:?}, not {full:?}");
            }
        }
    }
}
