//! A crowd of characters by vector width and thread count, on both made stages and on any mesh files or folders that
//! are given. With `--only`, just on what is given, which may be `boxes` or `terrain`.

mod timing;

use lockstride::{Game, Simd, Snapshot};
use lockstride_scenes::character::crowd;
use lockstride_scenes::files::from_arguments;
use lockstride_scenes::run;
use lockstride_scenes::stage::Stage;
use timing::{medians, time};

const BODIES: usize = 10_000;
const TICKS: usize = 10;

fn main() {
    println!("| 10,000 characters, ns per body | `Simd::Auto` | `Simd::Off` | Two threads | Two games of 5,000 |");
    println!("|---|--:|--:|--:|--:|");
    from_arguments().iter().for_each(measure);
}

fn measure(stage: &Stage) {
    let [mut auto, mut off, mut shared] = [BODIES; 3].map(|bodies| Replay::new(stage, bodies));
    let [mut left, mut right] = [BODIES / 2; 2].map(|bodies| Replay::new(stage, bodies));
    off.game.set_simd(Simd::Off);
    shared.game.set_threads(2).expect("a second thread starts");
    // Two games that share nothing show what this machine's second core is worth.
    let mut halves = || {
        [&mut left, &mut right].into_iter().for_each(Replay::rewind);
        time(|| {
            std::thread::scope(|scope| _ = (scope.spawn(|| run(&mut left.game, TICKS)), run(&mut right.game, TICKS)))
        })
    };
    let costs = medians(21, || [auto.cost(), off.cost(), shared.cost(), halves()]);
    let [one, others @ ..] = costs.map(|cost| cost / (BODIES * TICKS) as f64);
    let others = others.map(|cost| format!("{cost:.0} ({:.2} x as fast)", one / cost));
    println!("| {} | {one:.0} | {} |", stage.name, others.join(" | "));
}

/// The same ticks over and over, or else a crowd on an open level would drain away as it is measured.
struct Replay {
    game: Game,
    start: Snapshot,
}

impl Replay {
    fn new(stage: &Stage, bodies: usize) -> Self {
        let mut game = crowd(stage, bodies);
        run(&mut game, 120);
        Self { start: game.snapshot(), game }
    }

    /// The first tick refills whatever a restore clears, and is not timed.
    fn rewind(&mut self) {
        self.game.restore(&self.start).expect("it is this game's own");
        self.game.step();
    }

    fn cost(&mut self) -> f64 {
        self.rewind();
        time(|| run(&mut self.game, TICKS))
    }
}
