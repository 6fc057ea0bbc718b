//! Bots that use every move, under the checker. `benches/soak.rs` is the long form.

use std::path::Path;

use lockstride_scenes::athletes::{MOVES, Report, soak};
use lockstride_scenes::files::stages;
use lockstride_scenes::stage::Stage;

fn sound(stage: &Stage, bodies: usize, threads: &[usize]) -> Report {
    let report = soak(stage, bodies, 900, threads);
    assert!(report.failures.is_empty() && report.is_repeatable, "on {}: {:#?}", stage.name, report.failures);
    report
}

#[test]
fn among_boxes_every_move_is_used_soundly_and_on_any_threads() {
    let report = sound(&Stage::boxes(), 260, &[3]);
    assert!(MOVES.iter().all(|id| report.ticks.get(*id).is_some_and(|ticks| *ticks > 20)), "{:?}", report.ticks);
}

#[test]
#[ignore = "reads ../shared/levels"]
fn on_every_public_mesh_nobody_sinks_or_sticks() {
    for stage in stages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/levels/mesh")) {
        assert!(sound(&stage, 60, &[]).ticks.len() > 4, "on {}", stage.name);
    }
}
