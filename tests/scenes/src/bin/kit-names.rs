//! Prints what hosts reach by name, and so no listing of the Rust API shows, for .ci/api.

use std::collections::BTreeSet;

use lockstride_scenes::{json, load};

fn surface(kits: &[&str]) -> Vec<String> {
    let mut scene = json!({ "kits": kits.iter().map(|id| json!({ "id": id })).collect::<Vec<_>>() });
    if kits.contains(&"physics.platformer") {
        scene["level"] = json!({ "rows": ["#"] });
    }
    let game = load(&scene);
    let mut lines: Vec<_> = kits.iter().map(|id| format!("kit {id}")).collect();
    for kind in game.layout().kinds {
        let name = &kind.name;
        for column in &kind.columns {
            let access = if column.read_only { "read" } else { "write" };
            lines.push(format!("column {name} {} {} x {} {access}", column.name, column.width, column.scalar));
        }
        lines.extend(kind.buttons.iter().enumerate().map(|(bit, button)| format!("button {name} {button} {bit}")));
        lines.extend(kind.axes.iter().enumerate().map(|(place, axis)| format!("axis {name} {axis} {place}")));
    }
    lines.extend(game.services().map(|name| format!("service {name}")));
    lines.extend(game.systems().map(|name| format!("system {name}")));
    lines.extend(game.hooks().map(|name| format!("hook {name}")));
    lines.extend(game.registries().map(|name| format!("registry {name}")));
    lines.extend(game.topics("*").unwrap().iter().map(|name| format!("event {name}")));
    lines
}

fn main() {
    let games: [&[&str]; 3] = [
        &["physics.platformer", "arena"],
        &["character.third_person", "movement.traversal", "movement.flight"],
        &["character.first_person"],
    ];
    let found: BTreeSet<_> = games.into_iter().flat_map(surface).collect();
    found.iter().for_each(|line| println!("{line}"));
}
