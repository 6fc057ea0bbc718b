//! Wanderers on whole levels, under the checker. `benches/soak.rs` is the long form.

use std::path::Path;

use lockstride_scenes::action::Trial;
use lockstride_scenes::files::stages;
use lockstride_scenes::soak::{Tally, soak};
use lockstride_scenes::stage::Stage;

fn sound(stage: &Stage, bodies: usize, ticks: usize) -> Tally {
    let report = soak(stage, bodies, ticks);
    let failures: Vec<_> = report.failures.iter().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "on {}:\n{}", stage.name, failures.join("\n"));
    report.tally
}

/// A crowd that stood, hung or fell would have no faults either.
fn assert_roams(stage: &Stage, tally: &Tally) {
    assert!(tally.speed() > 2.0 && tally.percent(tally.walking) > 20.0, "on {}: {tally:?}", stage.name);
}

fn public(path: &str) -> Vec<Stage> {
    stages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/levels/mesh").join(path))
}

#[test]
fn wanderers_among_boxes_never_sink_escape_or_stall() {
    let stage = Stage::boxes();
    assert_roams(&stage, &sound(&stage, 200, 400));
}

#[test]
fn wanderers_on_terrain_never_sink_escape_or_stall() {
    let stage = Stage::terrain();
    assert_roams(&stage, &sound(&stage, 100, 300));
}

#[test]
fn wanderers_who_change_their_sizes_stay_clear_of_boxes_decks_and_a_planet() {
    for trial in [Trial::sizes, Trial::decks, Trial::planet].map(|trial| trial(75)) {
        let name = trial.name;
        let report = trial.soak(400);
        assert!(report.failures.is_empty(), "{name}:\n{}", report.failures[..report.failures.len().min(8)].join("\n"));
        let is_busy = 60.0 * report.distance > 2.0 * report.ticks as f64 && 5 * report.on_ground > report.ticks;
        assert!(is_busy && report.resizes > 50 && (name == "decks") == (report.on_deck > 0), "{name}: {report}");
    }
}

#[test]
#[ignore = "reads ../shared/levels"]
fn hills_five_kilometres_out_are_walked_like_any() {
    let stage = public("recast/undulating.obj").remove(0);
    assert_roams(&stage, &sound(&stage, 100, 600));
}

#[test]
#[ignore = "reads ../shared/levels"]
fn every_public_mesh_loads_and_is_walkable() {
    for stage in public("") {
        // Some are a single small cube, which a wanderer soon leaves.
        let tally = sound(&stage, 100, 300);
        assert!(tally.speed() > 1.0 && tally.percent(tally.on_ground) > 5.0, "on {}: {tally:?}", stage.name);
    }
}
