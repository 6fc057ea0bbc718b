//! A crowd of capsules beside Jolt and rapier3d. The checker watches every one of them, to show what each time buys.

use lockstride::modes::character::{KIND, POSITION};
use lockstride::{Game, Simd};
use lockstride_scenes::character::{Controls, controls, crowd};
use lockstride_scenes::checker::{Capsule, Checker, Watch};
use lockstride_scenes::run;
use lockstride_scenes::soak::Tally;
use lockstride_scenes::stage::Stage;
use lockstride_scenes::vector::Vector;

use crate::peer::Entrant;
use crate::timing::{medians, time};

const BODIES: usize = 10_000;
/// Long enough for the crowd to get going and meet the level.
const WARM_UP: usize = 35;
const ROUNDS: usize = 7;
const TICKS: usize = 5;
/// The checker is slower than what it checks, so it watches only so many of the bodies.
const WATCHED: usize = 1000;

/// One row of the table.
struct Record {
    costs: Vec<f64>,
    watches: Vec<(Watch, Vector)>,
    tally: Tally,
}

impl Record {
    fn new(starts: &[[f64; 3]]) -> Self {
        let watches = starts[..WATCHED].iter().map(|start| (Watch::new(Capsule::at(*start)), (*start).into()));
        Self { costs: Vec::new(), watches: watches.collect(), tally: Tally::default() }
    }

    /// Checks some ticks after all of them have run, so as not to cool the caches between them.
    fn check(&mut self, checker: &Checker, inputs: &[Vec<Controls>], trail: &[Vec<[f64; 3]>]) {
        for (controls, positions) in inputs.iter().zip(trail) {
            for (((watch, last), controls), feet) in self.watches.iter_mut().zip(controls).zip(positions) {
                let fault = watch.observe(checker, Capsule::at(*feet), controls.velocity * (1.0 / 60.0));
                self.tally.add(watch, Vector::from(*feet) - *last, fault);
                *last = (*feet).into();
            }
        }
    }

    /// Nanoseconds per body and tick, after the warm-up.
    fn cost(&self) -> f64 {
        let mut costs = self.costs[WARM_UP / TICKS..].iter();
        medians(ROUNDS, || [*costs.next().expect("one for each round")])[0] / (BODIES * TICKS) as f64
    }

    fn print(&self, name: &str, ours: f64) {
        let Self { tally, watches, .. } = self;
        let height = watches.iter().map(|(_, feet)| feet.y).sum::<f64>() / WATCHED as f64;
        print!("| {name} | {:.0} | {:.1} ", self.cost(), self.cost() / ours);
        print!("| {:.0}% | {:.2} | {height:.2} ", tally.percent(tally.on_ground), tally.speed());
        println!("| {} | {} | {} |", tally.penetrations, tally.escapes, tally.stalls);
    }
}

pub(crate) fn compare(stage: &Stage, tries_all: bool) {
    let mut game = crowd(stage, BODIES);
    // The peers use nothing wider.
    game.set_simd(Simd::UpTo256);
    let mut scout = crowd(stage, BODIES);
    let checker = Checker::new(&stage.mesh);
    let starts = game[KIND][POSITION].to_vec();
    let mut ours = Record::new(&starts);
    let entrants = entrants(stage, &starts, tries_all).into_iter();
    let mut peers: Vec<_> = entrants.map(|entrant| (entrant, Record::new(&starts))).collect();

    for _ in 0..WARM_UP / TICKS + ROUNDS {
        // A copy runs ahead to record the inputs, so that the timed game is neither read nor restored.
        let (inputs, trail) = record(&mut scout);
        ours.costs.push(time(|| run(&mut game, TICKS)));
        ours.check(&checker, &inputs, &trail);
        for ((.., peer), record) in &mut peers {
            let tick =
                |controls: &Vec<_>| (time(|| peer.step(controls)), (0..WATCHED).map(|body| peer.feet(body)).collect());
            let (costs, trail): (Vec<_>, Vec<_>) = inputs.iter().map(tick).unzip();
            record.costs.push(costs.iter().sum());
            record.check(&checker, &inputs, &trail);
        }
    }
    assert_eq!(game.hash(), scout.hash(), "the timed game is not the one that was checked");

    print!("| 10,000 characters on {} | ns per body | Times Lockstride's ", stage.name);
    println!("| On ground | m/s | Mean y | Over 1 cm | Through | Stalls |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    peers
        .iter()
        .for_each(|((engine, settings, _), record)| record.print(&format!("{engine}, {settings}"), ours.cost()));
    ours.print("Lockstride", ours.cost());
    println!("\nThe checker saw {} ticks of a body in each row.", ours.tally.ticks);
    let alone = alone(stage, &starts);
    for rivals in peers.chunk_by(|(one, _), (other, _)| one.0 == other.0) {
        let fastest = rivals.iter().min_by(|(_, one), (_, other)| one.cost().total_cmp(&other.cost()));
        let ((engine, settings, _), best) = fastest.expect("no chunk is empty");
        let [crowd, one] = [ours.cost(), alone].map(|cost| best.cost() / cost);
        print!("Lockstride is {crowd:.1} times as fast as {engine} at its fastest ({settings}), ");
        println!("and {one:.2} times with one character alone, whose tick takes {alone:.0} ns.");
    }
}

/// The whole tick of a game with one character, on average over some of the crowd's starts.
fn alone(stage: &Stage, starts: &[[f64; 3]]) -> f64 {
    const PLACES: usize = 200;
    const TICKS: usize = 60;
    let mut game = crowd(stage, 1);
    game.set_simd(Simd::UpTo256);
    let body = game[KIND].entities()[0];
    let mut visit = |start: &[f64; 3]| {
        game.set(body, POSITION, *start).expect("one has stood there");
        run(&mut game, WARM_UP);
        time(|| run(&mut game, TICKS))
    };
    medians(ROUNDS, || [starts[..PLACES].iter().map(&mut visit).sum()])[0] / (PLACES * TICKS) as f64
}

#[allow(unused_variables, unused_mut, reason = "every peer is optional")]
fn entrants(stage: &Stage, starts: &[[f64; 3]], tries_all: bool) -> Vec<Entrant> {
    let mut entrants = Vec::new();
    #[cfg(feature = "jolt")]
    entrants.append(&mut crate::jolt::entrants(stage, starts, tries_all));
    #[cfg(feature = "rapier3d")]
    entrants.append(&mut crate::rapier_3d::entrants(stage, starts, tries_all));
    entrants
}

/// Steps the game, and returns for each tick the inputs that its bots made and where the watched ones went.
fn record(game: &mut Game) -> (Vec<Vec<Controls>>, Vec<Vec<[f64; 3]>>) {
    let tick = |_| {
        game.step();
        (controls(game), game[KIND][POSITION][..WATCHED].to_vec())
    };
    (0..TICKS).map(tick).unzip()
}
