//! Building a level's graph, beside Recast. Only ours looks for jumps and drops.

use lockstride::navigation::graph_bytes;
use lockstride_scenes::character::staged;
use lockstride_scenes::json;
use lockstride_scenes::stage::Stage;

use crate::detour::{NavMesh, Soup};
use crate::timing::{medians, time};

const ROUNDS: usize = 3;

pub(crate) fn compare(stage: &Stage) {
    let character = json!({ "id": "character.third_person", "config": { "crowd": true } });
    let navigation = |links| json!([character, { "id": "navigation", "config": { "links": links } }]);
    let [plain, on_foot, linked] = [json!([character]), navigation(false), navigation(true)]
        .map(|kits| json!({ "seed": 7, "kits": kits, "entities": [{ "kind": "character", "position": "scatter" }] }));
    let soup = Soup::new(&stage.mesh);
    let mut built = None;
    let [theirs, ours @ ..] = medians(ROUNDS, || {
        let (mesh, baking) = timed(|| NavMesh::new(&soup));
        // The graph is built in the load, so it costs what the kit adds to that.
        let [(_, without), first, second] = [&plain, &on_foot, &linked].map(|scene| timed(|| staged(stage, scene)));
        built = Some((mesh, [first.0, second.0]));
        [baking, first.1 - without, second.1 - without]
    });
    let (mesh, games) = built.expect("there was a round");

    print!("| The graph of {}, from {} triangles ", stage.name, stage.mesh.triangles().len());
    println!("| ms | kB | Has |\n|---|--:|--:|---|");
    let print = |name, cost: f64, bytes: usize, parts: String| {
        println!("| {name} | {:.0} | {} | {parts} |", cost / 1e6, bytes / 1000);
    };
    print("Recast", theirs, mesh.bytes, format!("{} polygons", mesh.polygons));
    for ((name, cost), mut game) in ["Lockstride, without links", "Lockstride"].into_iter().zip(ours).zip(games) {
        let stats = game.call("navigation.stats", None, &[]).expect("the kit has it");
        print(
            name,
            cost,
            graph_bytes(&game),
            format!("{} regions and {} links", stats.at("regions"), stats.at("links")),
        );
    }
}

/// Something, and the nanoseconds that it took to make.
fn timed<T>(make: impl FnOnce() -> T) -> (T, f64) {
    let mut made = None;
    let cost = time(|| made = Some(make()));
    (made.expect("it has run"), cost)
}
