//! A crowd of characters by vector width and thread count, and at rest, on both made stages and on any mesh files or folders that
//! are given. With `--only`, just on what is given, which may be `boxes` or `terrain`. Last comes what sizes, layers and
//! a planet cost.

mod replay;
mod timing;

use lockstride::Simd;
use lockstride_scenes::character::{bots, crowd, resting, staged};
use lockstride_scenes::files::from_arguments;
use lockstride_scenes::stage::{Stage, planet_zone};
use lockstride_scenes::{Json, json, run};
use replay::{Replay, TICKS};
use timing::{medians, time};

const BODIES: usize = 10_000;

fn main() {
    println!(
        "| 10,000 characters, ns per body | AVX2 | `Simd::Auto` | `Simd::Off` | At rest | Two threads | Two games of 5,000 |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    from_arguments().iter().for_each(measure);
    figures();
}

fn figures() {
    let game = |stage: Stage, zones: &[Json], kinds: &[Json]| {
        let mut entities = vec![bots(BODIES / kinds.len()); kinds.len()];
        for (entity, keys) in entities.iter_mut().zip(kinds) {
            keys.as_object().into_iter().flatten().for_each(|(key, value)| entity[key] = value.clone());
        }
        let kits = json!([{ "id": "character.third_person" }]);
        Replay::new(staged(
            &stage,
            &json!({ "seed": 7, "kits": kits, "data": { "zones": zones }, "entities": entities }),
        ))
    };
    let sizes =
        [0.9, 1.5, 1.8, 3.0].map(|height| json!({ "radius": height / 6.0, "height": height, "ignores": ["fence"] }));
    let mut games = [
        game(Stage::terrain(), &[], &[json!({})]),
        game(Stage::terrain(), &[], &sizes),
        game(Stage::planet(), &[planet_zone()], &[json!({})]),
    ];
    let costs = medians(21, || games.each_mut().map(Replay::cost)).map(|cost| cost / (BODIES * TICKS) as f64);
    println!("\n| 10,000 characters on hills | ns per body | Times the first |\n|---|--:|--:|");
    for (name, cost) in ["Terrain", "Terrain, four sizes that ignore a layer", "A planet"].iter().zip(costs) {
        println!("| {name} | {cost:.0} | {:.2} |", cost / costs[0]);
    }
}

fn measure(stage: &Stage) {
    let [mut usual, mut auto, mut off, mut shared] = [BODIES; 4].map(|bodies| Replay::new(crowd(stage, bodies)));
    let mut idle = Replay::new(resting(stage, BODIES));
    let [mut left, mut right] = [BODIES / 2; 2].map(|bodies| Replay::new(crowd(stage, bodies)));
    auto.game.set_simd(Simd::Auto);
    off.game.set_simd(Simd::Off);
    shared.game.set_threads(2).expect("a second thread starts");
    // Two games that share nothing show what this machine's second core is worth.
    let mut halves = || {
        [&mut left, &mut right].into_iter().for_each(Replay::rewind);
        time(|| {
            std::thread::scope(|scope| _ = (scope.spawn(|| run(&mut left.game, TICKS)), run(&mut right.game, TICKS)))
        })
    };
    let costs = medians(21, || [usual.cost(), auto.cost(), off.cost(), idle.cost(), shared.cost(), halves()]);
    let [one, others @ ..] = costs.map(|cost| cost / (BODIES * TICKS) as f64);
    let others = others.map(|cost| format!("{cost:.0} ({:.2} x as fast)", one / cost));
    println!("| {} | {one:.0} | {} |", stage.name, others.join(" | "));
}
