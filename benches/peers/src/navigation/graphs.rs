//! Building a level's graph, beside Recast. Only ours looks for jumps and drops.

use lockstride_scenes::character::staged;
use lockstride_scenes::json;
use lockstride_scenes::stage::Stage;

use crate::detour::{NavMesh, Soup};
use crate::timing::{medians, time};

const ROUNDS: usize = 3;

pub(crate) fn compare(stage: &Stage) {
    let character = json!({ "id": "character.third_person", "config": { "crowd": true } });
    let [plain, navigated] = [json!([character]), json!([character, { "id": "navigation" }])]
        .map(|kits| json!({ "seed": 7, "kits": kits, "entities": [{ "kind": "character", "position": "scatter" }] }));
    let soup = Soup::new(&stage.mesh);
    let mut built = None;
    let [theirs, ours] = medians(ROUNDS, || {
        let (mesh, baking) = timed(|| NavMesh::new(&soup));
        // The graph is built in the load, so it costs what the kit adds to that.
        let (_, without) = timed(|| staged(stage, &plain));
        let (game, with) = timed(|| staged(stage, &navigated));
        built = Some((mesh, game));
        [baking, with - without]
    });
    let (mesh, mut game) = built.expect("there was a round");
    let stats = game.call("navigation.stats", None, &[]).expect("the kit has it");
    let [regions, links] = ["regions", "links"].map(|key| stats.at(key).as_f64().expect("a count"));
    let bytes = lockstride::navigation::graph_bytes(&game) as f64;

    print!("| The graph of {}, from {} triangles ", stage.name, stage.mesh.triangles().len());
    println!("| ms | Times Lockstride's | kB | Has |\n|---|--:|--:|--:|---|");
    let print = |name, cost: f64, bytes: f64, parts: String| {
        println!("| {name} | {:.1} | {:.2} | {:.0} | {parts} |", cost / 1e6, cost / ours, bytes / 1e3);
    };
    print("Recast", theirs, mesh.bytes as f64, format!("{} polygons", mesh.polygons));
    print("Lockstride", ours, bytes, format!("{regions} regions and {links} links"));
}

/// Something, and the nanoseconds that it took to make.
fn timed<T>(make: impl FnOnce() -> T) -> (T, f64) {
    let mut made = None;
    let cost = time(|| made = Some(make()));
    (made.expect("it has run"), cost)
}
