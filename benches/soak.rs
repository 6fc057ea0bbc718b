//! 1,000 wanderers, and then 300 bots that use every move, for 1,200 ticks under the checker: on both made stages and on
//! any mesh files or folders that are given. With `--only`, just on what is given, which may be `boxes` or `terrain`.
//! Last come 900 wanderers who change their sizes: among the boxes, among tilting decks, and on a planet.

use std::process::ExitCode;

use lockstride_scenes::action::{self, Trial};
use lockstride_scenes::athletes::{self, MOVES};
use lockstride_scenes::files::from_arguments;
use lockstride_scenes::soak::{Report, soak};
use lockstride_scenes::stage::Stage;

fn main() -> ExitCode {
    let stages = from_arguments();
    let failed = [walking(&stages), moves(&stages), trials()].concat();
    failed.iter().for_each(|failure| eprintln!("\n{failure}"));
    if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn walking(stages: &[Stage]) -> Vec<String> {
    println!(
        "| Level | Triangles | On ground | Walking | m/s | Walked off | Deepest, mm | Over 1 cm | Through | Stalls |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut failed = Vec::new();
    for stage in stages {
        let Report { tally, falls, failures } = soak(stage, 1000, 1200);
        let [on_ground, walking] = [tally.on_ground, tally.walking].map(|count| tally.percent(count));
        print!("| {} | {} | {on_ground:.0}% | {walking:.0}% ", stage.name, stage.mesh.triangles().len());
        print!("| {:.2} | {falls} | {:.2} ", tally.speed(), tally.deepest * 1e3);
        println!("| {} | {} | {} |", tally.penetrations, tally.escapes, tally.stalls);
        failed.extend(failures.iter().map(|failure| format!("{}: {failure}", stage.name)));
    }
    failed
}

fn moves(stages: &[Stage]) -> Vec<String> {
    println!("\n| Level | {} | Deepest, mm | Faults | Same hash on 2, 3 and 8 threads |", MOVES.join(" | "));
    println!("|---|{}--:|--:|---|", "--:|".repeat(MOVES.len()));
    let mut failed = Vec::new();
    for stage in stages {
        let athletes::Report { ticks, deepest, failures, is_repeatable } = athletes::soak(stage, 300, 1200, &[2, 3, 8]);
        let ticks = MOVES.map(|mode| ticks.get(mode).unwrap_or(&0).to_string()).join(" | ");
        println!("| {} | {ticks} | {:.2} | {} | {is_repeatable} |", stage.name, deepest * 1e3, failures.len());
        failed.extend(failures.values().map(|failure| format!("{}: {failure}", stage.name)));
        failed.extend((!is_repeatable).then(|| format!("{}: the hash depends on the threads", stage.name)));
    }
    failed
}

fn trials() -> Vec<String> {
    println!("\n| Mixed sizes {}\n|---|--:|--:|--:|--:|--:|--:|--:|", action::Report::HEADING);
    let mut failed = Vec::new();
    for trial in [Trial::sizes, Trial::decks, Trial::planet].map(|trial| trial(900)) {
        let name = trial.name;
        let report = trial.soak(1200);
        println!("| {name} {report}");
        failed.extend(report.failures.iter().take(20).map(|failure| format!("{name}: {failure}")));
    }
    failed
}
