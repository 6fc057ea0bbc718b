//! How fast a search goes on one thread: through every state of a level, and to the goals of the examples.

mod timing;

use std::ops::ControlFlow;

use lockstride::search::{Outcome, Progress, Settings, solve};
use lockstride::{Error, Game};
use lockstride_scenes::platformer::crowd;
use lockstride_scenes::{example, json, load};
use timing::{medians, time};

/// How far each run goes.
const STATES: u64 = 4_000_000;

fn main() {
    println!("| Search | Seconds | Expanded | Expanded a second | Successors a second | Memory, MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    measure("galleries.tmx, with the goal out of reach", Outcome::Stopped, || Ok(galleries()));
    for name in ["summit.game.json", "parkour.game.json"] {
        measure(name, Outcome::Solved, || {
            let mut game = lockstride::loader().load(example(name))?;
            game.set_threads(1).map(|()| game)
        });
    }
}

fn galleries() -> Game {
    let mut scene = crowd(0);
    scene["entities"] = json!([{ "name": "player", "kind": "platformer", "position": "scatter" }]);
    scene["data"] = json!({ "zones": [{ "id": "goal", "shape": "box", "center": [128, -20], "size": [1, 1] }] });
    load(&scene)
}

/// The time has the loads and the verification in it.
fn measure(name: &str, outcome: Outcome, load: impl Fn() -> Result<Game, Error>) {
    let mut last = Progress::default();
    let mut memory = 0;
    let mut observe = |progress: &Progress| {
        memory = progress.memory.max(memory);
        if progress.expanded < STATES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let mut search = || {
        let solution = solve(&load, &Settings::default(), &mut observe).expect("it has a goal");
        assert_eq!(solution.outcome, outcome);
        last = solution.progress;
    };
    let [seconds] = medians(5, || [time(&mut search) / 1e9]);
    let [expanded, played] = [last.expanded, last.played].map(|count| count as f64 / seconds);
    println!("| {name} | {seconds:.2} | {} | {expanded:.0} | {played:.0} | {} |", last.expanded, memory / 1_000_000);
}
