//! The platformer crowd beside rapier2d.

use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{FELL, FLAGS, GROUNDED, KIND, POSITION};
use lockstride::{Game, Simd, Value};
use lockstride_scenes::crowds::ledges;
use lockstride_scenes::platformer::{crowd, swept};
use lockstride_scenes::{Json, json, load, run};

use crate::rapier_2d::{Controls, Crowd, SETTINGS, Settings};
use crate::timing::{medians, time};

const BODIES: usize = 10_000;
/// In rounds.
const WARM_UP: usize = 5;
const ROUNDS: usize = 9;
const TICKS: usize = 20;
const WIDTHS: [Simd; 3] = [Simd::Auto, Simd::UpTo256, Simd::Off];

pub(crate) fn compare() {
    let best = race("The crowd example", &crowd(BODIES), SETTINGS);
    let [.., weightless, snapless] = SETTINGS;
    race("The same with the `swept` solver", &swept(crowd(BODIES)), [weightless, snapless]);
    race("A level dense in ledges", &ledges(BODIES), [weightless, snapless]);
    let mut alone = load(&crowd(1));
    let [tick] = medians(ROUNDS, || [time(|| run(&mut alone, 10_000)) / 10_000.0]);
    println!("A whole tick of one body takes {tick:.0} ns, or {:.2} bodies of rapier2d.", tick / best);
}

/// On a Tiled map, whose solid layer is `Ground` or `collision`. Tiles of the class `Slope` have their heights as properties.
///
/// The loader reads the marks on that layer's tiles, so Lockstride has their planks, ladders and hazards. Other layers are left
/// out, and with them any moving platforms, coins and enemies.
pub(crate) fn compare_on(map: &str) {
    let text = std::fs::read_to_string(map).unwrap_or_else(|error| panic!("{map}: {error}"));
    let mut scene = crowd(BODIES);
    scene["level"] =
        json!({ "file": map, "solid": [if text.contains("\"collision\"") { "collision" } else { "Ground" }] });
    if text.contains("LeftTop") {
        scene["level"]["shapes"] = json!([{ "class": "Slope", "top": ["LeftTop", "RightTop"] }]);
    }
    let [.., weightless, snapless] = SETTINGS;
    println!("{}\n", census(load(&scene).resource()));
    race(map, &scene, [weightless, snapless]);
}

/// How many cells have each sort of tile, whole or as a shape.
fn census(grid: &TileGrid) -> String {
    let [left, top] = grid.origin();
    let [width, height] = grid.size().map(|cells| cells as i32);
    let counts = [Tile::Solid, Tile::OneWay, Tile::Ladder, Tile::Hazard].map(|sort| {
        let cells = (top..top + height).flat_map(|y| (left..left + width).map(move |x| grid.parts(x, y)));
        let count = cells.filter(|(whole, shape)| *whole == sort || shape.iter().any(|part| part.tile == sort)).count();
        format!("{count} {sort:?}")
    });
    format!("Cells: {}.", counts.join(", "))
}

/// Prints a table, and returns rapier2d's best cost for a body.
fn race<const N: usize>(name: &str, scene: &Json, settings: [Settings; N]) -> f64 {
    let mut game = load(scene);
    let starts = game[KIND][POSITION].to_vec();
    let mut peers = settings.map(|settings| Crowd::new(&game, settings));
    let mut round = || {
        bring_back(&mut game, &starts);
        peers.iter_mut().for_each(Crowd::bring_back);
        let start = game.snapshot();
        let ours = WIDTHS.map(|simd| {
            game.set_simd(simd);
            let [cost] = medians(if simd == Simd::Off { 1 } else { 9 }, || {
                game.restore(&start).expect("it is this game's own");
                [time(|| run(&mut game, TICKS))]
            });
            cost
        });
        game.restore(&start).expect("it is this game's own");
        let inputs = record(&mut game, TICKS);
        let theirs = peers.each_mut().map(|peer| time(|| inputs.iter().for_each(|controls| peer.step(controls))));
        (ours, theirs)
    };
    for _ in 0..WARM_UP {
        round();
    }
    let costs = Vec::from_iter((0..ROUNDS).map(|_| round()));

    let per_body = |cost: f64| cost / (TICKS * BODIES) as f64;
    let mut ours = costs.iter().map(|round| round.0);
    let mut theirs = costs.iter().map(|round| round.1);
    let ours = medians(ROUNDS, || ours.next().expect("one for each round")).map(per_body);
    let theirs = medians(ROUNDS, || theirs.next().expect("one for each round")).map(per_body);
    let best = theirs.into_iter().min_by(f64::total_cmp).expect("there are settings");

    println!("| {name} | ns per body | Times rapier2d's best | Grounded | Mean y |\n|---|---|---|---|---|");
    let row = |name: String, cost: f64, bodies: Vec<(bool, f64)>| {
        let grounded = 100 * bodies.iter().filter(|(grounded, _)| *grounded).count() / BODIES;
        let y = bodies.iter().map(|(_, y)| y).sum::<f64>() / BODIES as f64;
        println!("| {name} | {cost:.1} | {:.1} | {grounded}% | {y:.1} |", best / cost);
    };
    for (peer, cost) in peers.iter().zip(theirs) {
        row(format!("rapier2d, {} ({} colliders)", peer.name(), peer.colliders()), cost, peer.states().collect());
    }
    for (simd, cost) in WIDTHS.iter().zip(ours) {
        let bodies = game[KIND][FLAGS].iter().zip(&game[KIND][POSITION]);
        row(format!("Lockstride, `Simd::{simd:?}`"), cost, bodies.map(|(f, at)| (f & GROUNDED != 0, at[1])).collect());
    }
    println!();
    best
}

/// Puts those that have fallen out of the level back at their starts, or most of a crowd would soon be timed in empty space.
fn bring_back(game: &mut Game, starts: &[[f64; 2]]) {
    for (row, start) in starts.iter().enumerate() {
        if game[KIND][FLAGS][row] & FELL != 0 {
            let body = game[KIND].entities()[row];
            game.call("platformer.teleport", Some(body), &[Value::of(start)]).expect("it has been there");
        }
    }
}

/// Steps the game, and returns the inputs that its bots made in each tick.
fn record(game: &mut Game, ticks: usize) -> Vec<Vec<Controls>> {
    let tick = |_| {
        game.step();
        controls(game)
    };
    (0..ticks).map(tick).collect()
}

/// The inputs of the last step.
pub(crate) fn controls(game: &Game) -> Vec<Controls> {
    let [move_x, jump] = ["move_x", "jump"].map(|name| game[KIND].action(name).expect("a platformer has it"));
    let inputs = game[KIND].entities().iter().map(|body| game.input(*body).expect("it lives"));
    inputs.map(|input| Controls { move_x: input.get(move_x), jump: input.get(jump) != 0.0 }).collect()
}
