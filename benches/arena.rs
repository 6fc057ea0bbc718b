//! Crafts beside the same maths as a hecs query, and overlaps as a crowd grows.

mod timing;

use std::hint::black_box;

use lockstride_arena::{ArenaKit, Circle, Pairs, Wrap, craft};
use lockstride_engine::{Game, Loader, Simd};
use serde_json::json;
use timing::{medians, time};

const CRAFTS: usize = 100_000;
const SIDE: f64 = 20_000.0;
const WELLS: [[f64; 2]; 4] = [[5e3, 5e3], [15e3, 5e3], [5e3, 15e3], [15e3, 15e3]];
const STRENGTH: f64 = 40.0;
const AT: f64 = 1000.0;
const RANGE: f64 = 30_000.0;
const RADIUS: f64 = 20.0;
/// Short rounds, so that most of them end before the thread is preempted.
const TICKS: usize = 2;
const ROUNDS: usize = 201;
/// Just over four times a well's core, within which the kit corrects a craft's speed.
const NEAR: f64 = 142.0;

struct Position([f64; 2]);
struct Velocity([f64; 2]);

fn field(crafts: usize, side: f64) -> Game {
    let wells = WELLS.iter().zip(["a", "b", "c", "d"]).map(|(position, id)| {
        json!({"id": id, "shape": "well", "position": position, "strength": STRENGTH, "at": AT, "range": RANGE, "radius": RADIUS})
    });
    let fields: Vec<_> = wells.chain([json!({"id": "space", "shape": "wrap", "size": [side, side]})]).collect();
    let crowd = json!({"kind": "craft", "count": crafts, "position": "scatter", "drift": 100, "radius": 8,
                       "playfields": ["space", "a", "b", "c", "d"]});
    let file = json!({"kits": [{"id": "arena"}], "data": {"playfields": fields}, "entities": [crowd]});
    let mut game = Loader::new().kit(ArenaKit).load_str(&file.to_string()).unwrap();
    game.set_threads(1).unwrap();
    game
}

/// The copy of a well's coordinate that is the short way from a craft's.
fn nearest(well: f64, craft: f64) -> f64 {
    let way = well - craft;
    if way.abs() > SIDE / 2.0 { well - SIDE.copysign(way) } else { well }
}

/// It pulls, moves and wraps. It does not steer, swallow or mind the wells' cores, which the kit's time includes.
fn query(world: &mut hecs::World, wells: &[[f64; 2]], dt: f64) {
    for (Position(position), Velocity(velocity)) in world.query_mut::<(&mut Position, &mut Velocity)>() {
        let mut pull = [0.0; 2];
        for well in wells {
            let x = nearest(well[0], position[0]) - position[0];
            let y = nearest(well[1], position[1]) - position[1];
            let squared = x * x + y * y;
            if squared > 0.0 && squared <= RANGE * RANGE {
                let scale = STRENGTH * AT * AT / (squared * squared.sqrt());
                pull = [pull[0] + x * scale, pull[1] + y * scale];
            }
        }
        for axis in 0..2 {
            velocity[axis] += pull[axis] * dt;
            position[axis] += velocity[axis] * dt;
            if !(0.0..SIDE).contains(&position[axis]) {
                position[axis] = position[axis].rem_euclid(SIDE);
            }
        }
    }
}

fn circles(game: &Game) -> Vec<Circle> {
    let table = &game[craft::KIND];
    let rows = table[craft::POSITION].iter().zip(&table[craft::VELOCITY]).zip(&table[craft::RADIUS]);
    rows.map(|((position, velocity), radius)| Circle::new(*position, *velocity, *radius)).collect()
}

/// Whether each craft comes near a well's core in so many ticks.
fn passes_a_core(ticks: usize) -> Vec<bool> {
    let mut game = field(CRAFTS, SIDE);
    let mut passes = vec![false; CRAFTS];
    for _ in 0..=ticks {
        for (passes, [x, y]) in passes.iter_mut().zip(&game[craft::KIND][craft::POSITION]) {
            *passes |= WELLS.iter().any(|well| (well[0] - x).abs() < NEAR && (well[1] - y).abs() < NEAR);
        }
        game.step();
    }
    passes
}

fn stepping() {
    let mut game = field(CRAFTS, SIDE);
    let mut portable = field(CRAFTS, SIDE);
    let mut world = hecs::World::new();
    portable.set_simd(Simd::Off);
    let twins: Vec<_> =
        world.spawn_batch(circles(&game).iter().map(|it| (Position(it.position), Velocity(it.velocity)))).collect();
    let dt = game.dt();
    let each = (CRAFTS * TICKS) as f64;
    let [ours, theirs] = medians(ROUNDS, || {
        [
            time(|| (0..TICKS).for_each(|_| game.step())) / each,
            time(|| (0..TICKS).for_each(|_| query(&mut world, black_box(&WELLS), dt))) / each,
        ]
    });
    let [scalar] = medians(21, || [time(|| portable.step()) / CRAFTS as f64]);
    let is_same = |(twin, it): (&hecs::Entity, Circle)| world.get::<&Position>(*twin).unwrap().0 == it.position;
    let mut pairs = twins.iter().zip(circles(&game)).zip(passes_a_core(ROUNDS * TICKS));
    assert!(pairs.all(|(pair, passes)| passes || is_same(pair)), "the query is not the same maths");
    println!("{CRAFTS} crafts and 4 wells, in ns for a craft and a tick");
    println!(
        "  Lockstride {ours:.2}, without vectors {scalar:.2}, hecs {theirs:.2}: {:.2} times as fast",
        theirs / ours
    );
}

fn overlaps() {
    const CROWDS: [usize; 4] = [1_000, 10_000, 100_000, 400_000];
    let mut scenes = CROWDS.map(|crafts| {
        let side = SIDE * (crafts as f64 / CRAFTS as f64).sqrt();
        (circles(&field(crafts, side)), Wrap::new([0.0; 2], [side; 2]).unwrap(), Pairs::default())
    });
    let times = medians(5, || {
        scenes
            .each_mut()
            .map(|(circles, wrap, pairs)| time(|| _ = black_box(pairs.overlaps(circles, Some(wrap)).unwrap())))
    });
    println!("Overlaps at one density, in ns for a craft");
    CROWDS.iter().zip(times).for_each(|(crafts, time)| println!("  {crafts:>7}: {:.0}", time / *crafts as f64));
}

fn main() {
    stepping();
    overlaps();
}
