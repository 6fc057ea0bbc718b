//! A crowd in mixed modes, with zones and hook rules, and one with the traversal and flight kits, against the same
//! crowd only walking.

mod replay;
mod timing;

use std::collections::BTreeSet;

use lockstride::modes::character::{KIND, MODE, ModeChanged, ZoneCrossed};
use lockstride_scenes::athletes::{furnish, kits};
use lockstride_scenes::character::{bots, crowd, staged};
use lockstride_scenes::json;
use lockstride_scenes::modes::{mixed, zoned};
use lockstride_scenes::stage::Stage;
use replay::{Replay, TICKS};
use timing::medians;

const BODIES: usize = 10_000;

fn main() {
    println!("| 10,000 characters, ns per body | Walking | Walking among the zones | Mixed modes | The mix |");
    println!("|---|--:|--:|--:|---|");
    let stages = [Stage::boxes(), Stage::terrain()];
    stages.iter().for_each(measure);
    println!("\n| With the traversal and flight kits | Walking | No move in use | The same, among pools and rails |");
    println!("|---|--:|--:|--:|");
    stages.iter().for_each(measure_moves);
}

/// A rule refuses every move, so the wanderers still look for holds and ask for them.
fn measure_moves(stage: &Stage) {
    let rule = json!({ "id": "no_moves", "hook": "character.mode", "cancel": true });
    let scene = json!({ "seed": 7, "kits": kits(), "entities": [bots(BODIES)], "hooks": [rule] });
    let mut games = [crowd(stage, BODIES), staged(stage, &scene), staged(stage, &scene)];
    furnish(&mut games[2]);
    println!("| {} | {} |", stage.name, costs(&mut games.map(Replay::new)));
}

fn costs(replays: &mut [Replay; 3]) -> String {
    let costs = medians(61, || replays.each_mut().map(Replay::cost));
    let [walking, others @ ..] = costs.map(|cost| cost / (BODIES * TICKS) as f64);
    format!("{walking:.0} | {}", others.map(|cost| format!("{cost:.0} ({:.2} x)", cost / walking)).join(" | "))
}

fn measure(stage: &Stage) {
    let games = [crowd(stage, BODIES), staged(stage, &zoned(BODIES)), staged(stage, &mixed(BODIES))];
    let mut replays = games.map(Replay::new);
    println!("| {} | {} | {} |", stage.name, costs(&mut replays), describe(&mut replays[2]));
}

/// What goes on in the ticks that are timed.
fn describe(replay: &mut Replay) -> String {
    replay.rewind();
    let game = &mut replay.game;
    let mut changes = 0;
    let mut crossings = 0;
    for _ in 0..TICKS {
        game.step();
        changes += game.events().filter_map(|event| event.get::<ModeChanged>()).count();
        crossings += game.events().filter_map(|event| event.get::<ZoneCrossed>()).count();
    }
    let modes = &game[KIND][MODE];
    let walkers = modes.iter().filter(|mode| **mode == 0).count();
    let in_use = BTreeSet::from_iter(modes).len();
    let [changes, crossings] = [changes, crossings].map(|count| count / TICKS);
    format!(
        "{}% walk, {in_use} modes in use, {changes} changes and {crossings} zone events a tick",
        100 * walkers / BODIES
    )
}
