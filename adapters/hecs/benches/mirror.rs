//! What mirroring 100,000 positions costs, beside plain hecs queries that write them.
#![expect(clippy::disallowed_types, reason = "a benchmark needs a clock")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use lockstride_engine::{Column, Game, Loader, Value};
use lockstride_hecs::{Link, Mirror, hecs};

const BODIES: usize = 100_000;
const KIND: &str = "body";
const POSITION: Column<[f64; 2]> = Column::new("body.position@1");
/// The two sides take turns, so that a busy spell of the machine falls on both.
const TURNS: usize = 40;
const RUNS_A_TURN: usize = 25;

struct Position([f64; 2]);
struct Sprite;

struct Scene {
    game: Game,
    ecs: hecs::World,
    mirror: Mirror,
}

impl Scene {
    fn new(mirror: Mirror) -> Self {
        let file = format!(
            r#"{{"kits": [], "entities": [{{"kind": "body", "count": {BODIES}}}],
                "schema": {{"kinds": ["body"], "columns": [
                    {{"name": "body.position@1", "kind": "body", "type": "f64", "width": 2, "default": 1}}]}}}}"#
        );
        let mut scene = Self { game: Loader::new().load_str(&file).unwrap(), ecs: hecs::World::new(), mirror };
        scene.pull();
        scene
    }

    fn one_way() -> Self {
        Self::new(Mirror::new(KIND).read(POSITION, Position))
    }

    fn two_way() -> Self {
        Self::new(Mirror::new(KIND).read_write(POSITION, Position, |position| position.0))
    }

    /// Moves every twin to another archetype in a scattered order, so that hecs's order is nothing like the game's.
    fn shuffled(mut self) -> Self {
        let twins: Vec<_> = self.ecs.query_mut::<hecs::With<hecs::Entity, &Link>>().into_iter().collect();
        (0..BODIES).for_each(|n| self.ecs.insert_one(twins[n * 38_197 % BODIES], Sprite).unwrap());
        self
    }

    fn pull(&mut self) {
        self.mirror.pull(&self.game, &mut self.ecs).unwrap();
    }

    fn push(&mut self) {
        self.mirror.push(&mut self.game, &mut self.ecs).unwrap();
    }

    /// Despawns ten bodies from all over the table, and spawns ten.
    fn churn(&mut self) {
        for n in 0..10 {
            let row = (self.game.epoch() as usize * 7919 + n) % self.game[KIND].len();
            self.game.despawn(self.game[KIND].entities()[row]).unwrap();
        }
        self.game.spawn(&Value::object([("kind", KIND.into()), ("count", 10.0.into())])).unwrap();
    }

    fn move_all(&mut self) {
        self.ecs.query_mut::<&mut Position>().into_iter().for_each(|position| position.0[0] += 1.0);
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median_microseconds(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e6
}

/// Times `work`, and not `before`.
fn compare(name: &str, mut scene: Scene, before: fn(&mut Scene), work: fn(&mut Scene)) {
    let mut plain = hecs::World::new();
    let source = scene.game[KIND][POSITION].to_vec();
    plain.extend(source.iter().map(|&position| (Position(position),)));

    let [mut ours, mut copies, mut fills] = [const { Vec::new() }; 3];
    for _ in 0..TURNS {
        copies.extend((0..RUNS_A_TURN).map(|_| time(|| copy(black_box(&mut plain), &source))));
        fills.extend((0..RUNS_A_TURN).map(|_| time(|| fill(black_box(&mut plain), black_box([1.0, 2.0])))));
        for _ in 0..RUNS_A_TURN {
            before(&mut scene);
            ours.push(time(|| work(black_box(&mut scene))));
        }
    }
    let [ours, copy, fill] = [ours, copies, fills].map(median_microseconds);
    println!("| {name:<38} | {ours:>10.0} | {copy:>8.0} | {:>5.1} | {fill:>8.0} | {:>5.1} |", ours / copy, ours / fill);
}

/// The plain query that does the mirror's job, for a world whose order is that of the source.
#[inline(never)]
fn copy(plain: &mut hecs::World, source: &[[f64; 2]]) {
    for (position, cell) in plain.query_mut::<&mut Position>().into_iter().zip(source) {
        *position = Position(*cell);
    }
}

/// The least that a query which writes every position can do.
#[inline(never)]
fn fill(plain: &mut hecs::World, value: [f64; 2]) {
    for position in plain.query_mut::<&mut Position>() {
        *position = Position(value);
    }
}

fn main() {
    println!("| {:<38} | mirror, µs | copy, µs | ratio | fill, µs | ratio |", "100,000 positions");
    println!("|---|--:|--:|--:|--:|--:|");
    compare("pull", Scene::one_way(), |_| (), Scene::pull);
    compare("pull after 10 despawns and 10 spawns", Scene::one_way(), Scene::churn, Scene::pull);
    compare("pull, hecs in a shuffled order", Scene::one_way().shuffled(), |_| (), Scene::pull);
    compare("pull of a `read_write` column", Scene::two_way(), |_| (), Scene::pull);
    compare("push, nothing edited", Scene::two_way(), |_| (), Scene::push);
    compare("push, every position edited", Scene::two_way(), Scene::move_all, Scene::push);
}
