//! The platformer crowd by what its level has, vector width, thread count and size, and the cost of its snapshots.

mod timing;

use std::hint::black_box;

use lockstride::physics::platformer::{CARRIER, MODE};
use lockstride::{Entity, Game, Simd};
use lockstride_scenes::crowds::{hold_up_or_down, ledges, motley, parked, scaffolded, spiked};
use lockstride_scenes::platformer::{crowd, hilly, mixed, swept, traffic};
use lockstride_scenes::{Json, load, run};
use timing::{medians, time};

fn main() {
    println!("| Measure | ns per body | Ratio |\n|---|---|---|");
    for simd in [Simd::Auto, Simd::UpTo256] {
        features(simd);
        slopes(simd);
        modes(simd);
        movers(simd);
    }
    slopes(Simd::Off);
    widths();
    threads();
    million();
    [10_000, 100_000].into_iter().for_each(snapshots);
}

/// A crowd that has come down from where it was scattered.
fn settled(scene: &Json, simd: Simd) -> Game {
    let mut game = load(scene);
    game.set_simd(simd);
    run(&mut game, 120);
    game
}

/// Nanoseconds per body and tick.
fn tick_cost(game: &mut Game, ticks: usize) -> f64 {
    time(|| run(game, ticks)) / (ticks * game["platformer"].len()) as f64
}

/// What real levels have, beside the plain crowd.
fn features(simd: Simd) {
    let scenes = [
        ("on the plain level", crowd(10_000)),
        ("on a level dense in ledges", ledges(10_000)),
        ("with spikes on an eighth of the ground", spiked(10_000)),
        ("most of them parked in goals and hazards", parked(10_000)),
        ("of four profiles in mixed rows", motley(10_000)),
        ("on ladders and planks", scaffolded(10_000)),
    ];
    let mut games = scenes.each_ref().map(|(_, scene)| settled(scene, simd));
    let costs = medians(41, || {
        let [.., climbers] = &mut games;
        hold_up_or_down(climbers);
        games.each_mut().map(|game| tick_cost(game, 40))
    });
    for ((name, _), cost) in scenes.iter().zip(costs) {
        println!("| A tick of 10,000, {name}, `Simd::{simd:?}` | {cost:.2} | {:.2} x |", cost / costs[0]);
    }
}

fn widths() {
    let mut game = settled(&crowd(10_000), Simd::Auto);
    let widths = [Simd::Auto, Simd::UpTo256, Simd::UpTo128, Simd::Off];
    let costs = medians(41, || {
        widths.map(|simd| {
            game.set_simd(simd);
            tick_cost(&mut game, 30)
        })
    });
    for (simd, cost) in widths.iter().zip(costs) {
        println!("| A tick of 10,000, `Simd::{simd:?}` | {cost:.2} | {:.1} x as fast as `Off` |", costs[3] / cost);
    }
}

fn slopes(simd: Simd) {
    let mut games =
        [crowd(10_000), hilly(10_000), swept(crowd(10_000)), swept(hilly(10_000))].map(|scene| settled(&scene, simd));
    let costs = medians(41, || games.each_mut().map(|game| tick_cost(game, 20)));
    for (solver, &[plain, sloped]) in ["axis", "swept"].iter().zip(costs.as_chunks().0) {
        println!(
            "| A tick of 10,000 with slopes on a quarter of the ground, `{solver}`, `Simd::{simd:?}` | {sloped:.2} | {:.2} x without them |",
            sloped / plain
        );
    }
}

fn modes(simd: Simd) {
    let mut games = [crowd(10_000), mixed(10_000)].map(|scene| settled(&scene, simd));
    let [plain, mixed] = medians(41, || games.each_mut().map(|game| tick_cost(game, 20)));
    let [plain_bytes, mixed_bytes] = games.each_ref().map(|game| game.snapshot().copied_bytes() / 10_000);
    let walkers = games[1]["platformer"][MODE].iter().filter(|mode| **mode == 0).count() / 100;
    println!("| A tick of 10,000, at {plain_bytes} bytes each, `Simd::{simd:?}` | {plain:.2} | |");
    println!(
        "| The same in mixed modes ({walkers}% walk) among zones and materials, at {mixed_bytes} bytes | {mixed:.2} | {:.2} x |",
        mixed / plain
    );
}

fn movers(simd: Simd) {
    let mut games =
        [crowd(10_000), swept(crowd(10_000)), traffic(10_000, 1000, 120 + 21 * 20)].map(|scene| settled(&scene, simd));
    let [plain, swept, busy] = medians(21, || games.each_mut().map(|game| tick_cost(game, 20)));
    println!("| A tick of 10,000, `swept`, `Simd::{simd:?}` | {swept:.2} | {:.2} x `axis` |", swept / plain);
    let riders = games[2]["platformer"][CARRIER].iter().filter(|carrier| **carrier != Entity::NONE).count();
    println!(
        "| A tick of 10,000 among 1,000 movers, which {riders} ride, `Simd::{simd:?}` | {busy:.2} | {:.2} x without them |",
        busy / plain
    );
}

fn threads() {
    let [mut alone, mut shared, mut left, mut right] =
        [100_000, 100_000, 50_000, 50_000].map(|bodies| settled(&crowd(bodies), Simd::Auto));
    shared.set_threads(2).expect("a second thread starts");
    // Two games that share nothing show what this machine's second core is worth.
    let mut halves = || std::thread::scope(|scope| _ = (scope.spawn(|| run(&mut left, 50)), run(&mut right, 50)));
    let [one, two, apart] =
        medians(41, || [tick_cost(&mut alone, 50), tick_cost(&mut shared, 50), time(&mut halves) / 5e6]);
    println!("| A tick of 100,000, one thread | {one:.2} | |");
    println!(
        "| A tick of 100,000, two threads | {two:.2} | {:.2} x as fast, {:.0}% of the next row |",
        one / two,
        100.0 * apart / two
    );
    println!("| Two games of 50,000, a thread each | {apart:.2} | {:.2} x as fast |", one / apart);
}

fn million() {
    let mut few = settled(&crowd(10_000), Simd::Auto);
    let mut many = settled(&crowd(1_000_000), Simd::Auto);
    let mut plain = PlainCopy::of(&many);
    let [few, cost, copy] = medians(21, || [tick_cost(&mut few, 100), tick_cost(&mut many, 5), plain.cost() / 1e6]);
    let bytes = plain.from.len() / 1_000_000;
    let ratio = cost / (few + copy);
    println!("| A plain copy of 1,000,000, at {bytes} bytes each | {copy:.2} | |");
    println!("| A tick of 1,000,000 | {cost:.2} | {ratio:.2} x a tick of 10,000 plus that copy |");
}

fn snapshots(bodies: usize) {
    let mut game = settled(&crowd(bodies), Simd::Auto);
    let mut snapshot = game.snapshot();
    let mut plain = PlainCopy::of(&game);
    let [copy, costs @ ..] = medians(41, || {
        [
            plain.cost(),
            warm(|| game.snapshot_into(&mut snapshot)),
            warm(|| game.restore(&snapshot).expect("it is this game's own")),
            warm(|| _ = black_box(game.hash())),
        ]
    });
    for (name, cost) in ["snapshot", "restore", "hash"].iter().zip(costs) {
        let thousands = bodies / 1000;
        let each = cost / bodies as f64;
        println!("| A {name} of {thousands},000 | {each:.2} | {:.2} x a plain copy |", cost / copy);
    }
}

/// The time of a second run.
fn warm(mut work: impl FnMut()) -> f64 {
    work();
    time(work)
}

/// As many bytes as a game has live.
struct PlainCopy {
    from: Vec<u8>,
    to: Vec<u8>,
}

impl PlainCopy {
    fn of(game: &Game) -> Self {
        let bytes = game.snapshot().copied_bytes();
        Self { from: vec![1; bytes], to: vec![2; bytes] }
    }

    fn cost(&mut self) -> f64 {
        warm(|| black_box(&mut self.to).copy_from_slice(black_box(&self.from)))
    }
}
