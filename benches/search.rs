//! How fast a search goes on one thread: through every state of a level, and to the goals of the examples.

mod timing;

use std::ops::ControlFlow;

use lockstride::search::{Outcome, Progress, Settings, solve};
use lockstride::{Error, Game, Value};
use lockstride_scenes::platformer::crowd;
use lockstride_scenes::{example, json, load};
use timing::{medians, time};

/// How far each run goes.
const STATES: u64 = 4_000_000;

fn main() {
    println!("| Search | Seconds | Expanded | Expanded a second | Successors a second | Memory, MB |");
    println!("|---|--:|--:|--:|--:|--:|");
    measure("galleries.tmx, with its goal walled in", Outcome::Stopped, galleries);
    for (name, outcome) in [
        ("retake.game.json", Outcome::Exhausted),
        ("summit.game.json", Outcome::Solved),
        ("parkour.game.json", Outcome::Solved),
    ] {
        measure(name, outcome, || {
            let mut game = lockstride::loader().load(example(name))?;
            game.set_threads(1).map(|()| game)
        });
    }
}

fn galleries() -> Result<Game, Error> {
    let mut scene = crowd(0);
    scene["entities"] = json!([{ "name": "player", "kind": "platformer", "position": "scatter" }]);
    let mut game = load(&scene);
    for args in [json!([[0, 0], "solid", [3, 3]]), json!([[1, 1], "goal"])] {
        game.call("physics.tiles.set", None, Value::of(&args).as_list().unwrap_or_default())?;
    }
    Ok(game)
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
