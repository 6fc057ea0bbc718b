//! What the kit `sensors` adds to a step, on one thread.

mod timing;

use lockstride::Game;
use lockstride_scenes::character::{bots, staged};
use lockstride_scenes::platformer::{crowd, hilly, traffic};
use lockstride_scenes::stage::Stage;
use lockstride_scenes::{Json, json, load, run, sensing};
use timing::{medians, time};

const BODIES: usize = 4096;

fn main() {
    let flat = |config: Json| {
        let scenes = [crowd(BODIES), hilly(BODIES), traffic(BODIES, 8, 400), traffic(BODIES, 1000, 400)];
        costs(scenes.map(|scene| load(&sensing(scene, config.clone()))))
    };
    println!("| 4,096 in 2D, ns a body | Tiles | Slopes | 8 movers | 1,000 movers |");
    println!("|---|--:|--:|--:|--:|");
    println!("| A window of 5 x 5 | {} |", flat(json!({ "window": [5, 5] })));
    println!("| A window of 16 x 16 | {} |", flat(json!({ "window": [16, 16] })));
    println!("| 8 rays of 10 tiles | {} |", flat(json!({ "rays": {} })));
    println!("| The same, with `bodies` | {} |", flat(json!({ "rays": { "bodies": true } })));

    let stages = [Stage::boxes(), Stage::terrain()];
    let scene = json!({ "seed": 7, "kits": [{ "id": "character.third_person" }], "entities": [bots(BODIES)] });
    let deep =
        |config: Json| costs(stages.each_ref().map(|stage| staged(stage, &sensing(scene.clone(), config.clone()))));
    println!("\n| 4,096 in 3D, ns a body | Boxes | Terrain |");
    println!("|---|--:|--:|");
    println!("| 8 rays of 10 m | {} |", deep(json!({ "rays": {} })));
    println!("| The same, with `bodies` | {} |", deep(json!({ "rays": { "bodies": true } })));
}

/// It times a refresh, which is all that the kit does in a step.
fn costs<const N: usize>(mut games: [Game; N]) -> String {
    games.iter_mut().for_each(|game| run(game, 60));
    let cost = |game: &mut Game| {
        game.step();
        time(|| drop(game.call("sensors.refresh", None, &[]).expect("it takes no arguments"))) / BODIES as f64
    };
    medians(61, || games.each_mut().map(cost)).map(|cost| format!("{cost:.0}")).join(" | ")
}
