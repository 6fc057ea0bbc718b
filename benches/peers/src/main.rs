//! Lockstride beside other character controllers: the same levels, starts and inputs, on one thread, in one run.
//!
//! Each argument is a comparison: `platformer`, `prepare`, `rollback`, `boxes`, `terrain`, `sizes`, a Tiled map, or a
//! mesh file or a folder of them. With none, the first five run. `crowds` finds ways beside DetourCrowd. `graph` builds
//! that of its level beside Recast, and `graph=PATH` those of meshes. The 3D peers run at their fastest settings, or
//! with `--all-settings` at slower ones too.

#[cfg(any(feature = "detour", feature = "jolt", feature = "rapier3d"))]
mod capsule;
mod characters;
#[cfg(feature = "detour")]
mod detour;
#[cfg(feature = "jolt")]
mod jolt;
#[cfg(feature = "detour")]
mod navigation;
mod peer;
#[cfg(feature = "rapier2d")]
mod platformer;
#[cfg(feature = "jolt")]
mod prepare;
#[cfg(feature = "rapier2d")]
mod rapier_2d;
#[cfg(feature = "rapier3d")]
mod rapier_3d;
#[cfg(feature = "rapier2d")]
mod rapier_shapes;
#[cfg(all(feature = "jolt", feature = "rapier3d"))]
mod rollback;
#[cfg(all(feature = "jolt", feature = "rapier2d"))]
mod sizes;
#[path = "../../timing.rs"]
mod timing;
#[cfg(any(feature = "jolt", feature = "rapier3d"))]
mod walker;

use lockstride_scenes::files::named;

fn main() {
    let mut chosen: Vec<_> = std::env::args().skip(1).collect();
    let tries_all = chosen.extract_if(.., |argument| argument == "--all-settings").count() > 0;
    if chosen.is_empty() {
        chosen.extend(["platformer", "prepare", "rollback", "boxes", "terrain"].map(String::from));
    }
    for comparison in &chosen {
        match comparison.as_str() {
            #[cfg(feature = "rapier2d")]
            "platformer" => platformer::compare(),
            #[cfg(feature = "rapier2d")]
            map if map.ends_with(".tmx") || map.ends_with(".json") => platformer::compare_on(map),
            #[cfg(not(feature = "rapier2d"))]
            "platformer" => println!("`platformer` needs the feature `rapier2d`."),
            #[cfg(feature = "jolt")]
            "prepare" => prepare::compare(),
            #[cfg(not(feature = "jolt"))]
            "prepare" => println!("`prepare` needs the feature `jolt`."),
            #[cfg(all(feature = "jolt", feature = "rapier3d"))]
            "rollback" => rollback::compare(),
            #[cfg(not(all(feature = "jolt", feature = "rapier3d")))]
            "rollback" => println!("`rollback` needs the features `jolt` and `rapier3d`."),
            #[cfg(all(feature = "jolt", feature = "rapier2d"))]
            "sizes" => sizes::compare(),
            #[cfg(not(all(feature = "jolt", feature = "rapier2d")))]
            "sizes" => println!("`sizes` needs the features `jolt` and `rapier2d`."),
            #[cfg(feature = "detour")]
            "crowds" => navigation::compare_crowds(),
            #[cfg(feature = "detour")]
            "graph" => navigation::compare_graphs(&navigation::pillars().stage),
            #[cfg(feature = "detour")]
            graph if graph.starts_with("graph=") => {
                named(&graph["graph=".len()..]).iter().for_each(navigation::compare_graphs)
            }
            #[cfg(not(feature = "detour"))]
            name if matches!(name, "crowds" | "graph") || name.starts_with("graph=") => {
                println!("`{name}` needs the feature `detour`.")
            }
            level => named(level).iter().for_each(|stage| characters::compare(stage, tries_all)),
        }
        println!();
    }
}
