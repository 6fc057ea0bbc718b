//! The platformer crowd beside rapier2d.

use lockstride::physics::platformer::{FLAGS, GROUNDED, KIND, POSITION};
use lockstride::{Game, Simd};
use lockstride_scenes::platformer::{crowd, swept};
use lockstride_scenes::{load, run};

use crate::rapier_2d::{Controls, Crowd, SETTINGS};
use crate::timing::{medians, time};

const BODIES: usize = 10_000;
const WARM_UP: usize = 90;
const ROUNDS: usize = 9;
const TICKS: usize = 20;
const WIDTHS: [Simd; 3] = [Simd::Auto, Simd::UpTo256, Simd::Off];

pub(crate) fn compare() {
    let mut game = load(&crowd(BODIES));
    let mut alone = load(&crowd(1));
    let mut peers = SETTINGS.map(|settings| Crowd::new(&game, settings));
    let inputs = record(&mut game, WARM_UP);
    peers.iter_mut().for_each(|peer| inputs.iter().for_each(|controls| peer.step(controls)));

    let mut costs = Vec::new();
    let mut swept_costs = Vec::new();
    let mut sweeping = load(&swept(crowd(BODIES)));
    run(&mut sweeping, WARM_UP);
    for _ in 0..ROUNDS {
        swept_costs.push(time(|| run(&mut sweeping, TICKS)));
        let start = game.snapshot();
        let ours = WIDTHS.map(|simd| {
            game.set_simd(simd);
            let [cost] = medians(9, || {
                game.restore(&start).expect("it is this game's own");
                [time(|| run(&mut game, TICKS))]
            });
            cost
        });
        game.restore(&start).expect("it is this game's own");
        let inputs = record(&mut game, TICKS);
        let theirs = peers.each_mut().map(|peer| time(|| inputs.iter().for_each(|controls| peer.step(controls))));
        costs.push((ours, theirs));
    }
    let per_body = |cost: f64| cost / (TICKS * BODIES) as f64;
    let mut ours = costs.iter().map(|round| round.0);
    let mut theirs = costs.iter().map(|round| round.1);
    let ours = medians(ROUNDS, || ours.next().expect("one for each round")).map(per_body);
    let theirs = medians(ROUNDS, || theirs.next().expect("one for each round")).map(per_body);
    let best = theirs.into_iter().min_by(f64::total_cmp).expect("there are settings");

    println!(
        "| 10,000 platformer bodies | ns per body | Times rapier2d's best | Grounded | Mean y |\n|---|---|---|---|---|"
    );
    let row = |name: String, cost: f64, bodies: Vec<(bool, f64)>| {
        let grounded = 100 * bodies.iter().filter(|(grounded, _)| *grounded).count() / BODIES;
        let y = bodies.iter().map(|(_, y)| y).sum::<f64>() / BODIES as f64;
        println!("| {name} | {cost:.1} | {:.1} | {grounded}% | {y:.1} |", best / cost);
    };
    for (peer, cost) in peers.iter().zip(theirs) {
        row(format!("rapier2d, {}", peer.name()), cost, peer.states().collect());
    }
    for (simd, cost) in WIDTHS.iter().zip(ours) {
        let bodies = game[KIND][FLAGS].iter().zip(&game[KIND][POSITION]);
        row(format!("Lockstride, `Simd::{simd:?}`"), cost, bodies.map(|(f, at)| (f & GROUNDED != 0, at[1])).collect());
    }
    let states = sweeping[KIND][FLAGS].iter().zip(&sweeping[KIND][POSITION]).map(|(f, at)| (f & GROUNDED != 0, at[1]));
    let [cost] = medians(ROUNDS, || [swept_costs.pop().expect("one for each round")]);
    row("Lockstride, `swept`".into(), per_body(cost), states.collect());
    let [tick] = medians(ROUNDS, || [time(|| run(&mut alone, 10_000)) / 10_000.0]);
    println!("\nA whole tick of one body takes {tick:.0} ns, or {:.2} bodies of rapier2d.", tick / best);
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
