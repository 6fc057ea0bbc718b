//! 1,000 wanderers for 1,200 ticks under the checker, on both made stages and on any mesh files or folders that are
//! given. With `--only`, just on what is given, which may be `boxes` or `terrain`.

use std::process::ExitCode;

use lockstride_scenes::files::from_arguments;
use lockstride_scenes::soak::{Report, soak};

fn main() -> ExitCode {
    println!(
        "| Level | Triangles | On ground | Walking | m/s | Walked off | Deepest, mm | Over 1 cm | Through | Stalls |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let mut failed = Vec::new();
    for stage in from_arguments() {
        let Report { tally, falls, failures } = soak(&stage, 1000, 1200);
        let [on_ground, walking] = [tally.on_ground, tally.walking].map(|count| tally.percent(count));
        print!("| {} | {} | {on_ground:.0}% | {walking:.0}% ", stage.name, stage.mesh.triangles().len());
        print!("| {:.2} | {falls} | {:.2} ", tally.speed(), tally.deepest * 1e3);
        println!("| {} | {} | {} |", tally.penetrations, tally.escapes, tally.stalls);
        failed.extend(failures.iter().map(|failure| format!("{}: {failure}", stage.name)));
    }
    failed.iter().for_each(|failure| eprintln!("\n{failure}"));
    if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
