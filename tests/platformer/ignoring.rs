//! A body that ignores a layer moves to the bit as in the level without it, in any company and at every vector width.

use lockstride::physics::platformer::{FLAGS, KIND, MATERIAL, POSITION, VELOCITY};
use lockstride::{Entity, Game, Input, Name, Random, Simd, Value};
use lockstride_scenes::json;
use proptest::prelude::*;

use crate::support::{call, seeded};

const SIZE: [u64; 2] = [32, 20];
const BODIES: usize = 45;
/// Of the bodies, in turn.
const LISTS: [&[&str]; 4] = [&[], &["a"], &["b", "a"], &["b"]];

fn die(seed: u64, stream: &str, index: u64) -> u64 {
    Random::new(seed, index, Name::new(stream)).bits(Entity::NONE).into()
}

/// Three layers of tiles that overlap at random. With `is_tame`, `A` and `B` have only solid ones.
fn map(seed: u64, has_shapes: bool, is_tame: bool) -> String {
    let [width, height] = SIZE;
    let layer = |name: &str| {
        let tile = |index: u64| match die(seed, name, index / 2) % 48 {
            _ if name == "Plain" && index / width == height - 1 => 1,
            3..=5 if is_tame && name != "Plain" => 0,
            6..=7 if !has_shapes => 0,
            tile @ 1..=7 => tile,
            _ => 0,
        };
        let cells = Vec::from_iter((0..width * height).map(|index| tile(index).to_string())).join(",");
        format!(r#"<layer name="{name}" width="{width}" height="{height}"><data encoding="csv">{cells}</data></layer>"#)
    };
    let slope = |id: u32, points: &str| {
        format!(
            r#"<tile id="{id}"><objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup></tile>"#
        )
    };
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="7" columns="7">
          <tile id="2" type="OneWay"/><tile id="3" type="Ladder"/><tile id="4" type="Spike"/>{}{}
        </tileset>{}</map>"#,
        slope(5, "0,8 8,0 8,8"),
        slope(6, "0,4 8,8 0,8"),
        ["Plain", "A", "B"].map(layer).concat(),
    )
}

/// With `removed`, those layers are not in the game and nobody ignores anything.
fn game(seed: u64, settings: u8, removed: Option<&[&str]>) -> Game {
    let has = |bit: u8| settings >> bit & 1 == 1;
    let is_kept = |layer: &str| removed.is_none_or(|removed| !removed.contains(&layer));
    // Tiles that are not solid share a cell only across layers. Where none could, the bare game has no layers at all.
    let is_tame = has(0);
    let name = |layer: &str| if removed.is_some() && is_tame { json!(null) } else { json!(layer) };

    let mut solid = vec![json!("Plain")];
    let mut entities = Vec::new();
    for (layer, in_file, material) in [("a", "A", "ice"), ("b", "B", "belt")] {
        if is_kept(layer) {
            let material = Some(material).filter(|_| has(1));
            solid.push(json!({ "layer": in_file, "collisionLayer": name(layer), "material": material }));
        }
    }
    for row in 0..BODIES {
        let position = [0, 1].map(|axis| (die(seed, "body", 2 * row as u64 + axis) % 180) as f64 / 10.0);
        let ignores = if removed.is_some() { &[] } else { LISTS[row / (1 + usize::from(has(2))) % 4] };
        entities.push(json!({ "kind": "platformer", "position": position, "ignores": ignores }));
    }
    for (index, layer) in (0..6).zip(["a", "b"].into_iter().cycle()).filter(|(_, layer)| has(3) && is_kept(layer)) {
        entities.push(json!({
            "kind": "mover", "size": [3, 1], "waypoints": [[2 * index, 3 * index], [20 - index, 17]], "speed": 5,
            "pushes": index / 2 == 0, "oneWay": index / 2 == 1, "layer": name(layer),
        }));
    }
    let mut config = json!({});
    if has(4) {
        config = json!({ "wallJump": [9, 13], "cornerCorrection": 0.4, "ledgeGrab": true, "crouchHeight": 0.5 });
    }
    config["solver"] = json!(if has(5) { "swept" } else { "axis" });
    let scene = json!({
        "kits": [{ "id": "physics.platformer", "config": config }],
        "level": { "file": "level.tmx", "solid": solid },
        "data": { "materials": [{ "id": "belt", "conveyor": [3, 0] }, { "id": "ice", "friction": 0.1 }] },
        "entities": entities,
    });
    let map = map(seed, has(6), is_tame);
    lockstride::loader().files(move |_| Ok(map.clone().into())).load_str(&scene.to_string()).unwrap()
}

/// One tick, with input for some bodies and now and then an edit.
fn step(game: &mut Game, seed: u64, removed: &[&str]) {
    let tick = game.tick();
    for (row, body) in (0..).zip(game[KIND].entities().to_vec()) {
        let bits = die(seed, "input", tick * 64 + row);
        if bits.is_multiple_of(12) {
            let mut axes = [0.0; 8];
            axes[0] = ((bits >> 8) % 3) as f32 - 1.0;
            game.set_input(body, Input { buttons: bits >> 12 & (bits >> 16 | 1) & 7, axes }).unwrap();
        }
    }
    if tick % 10 == 9 {
        let pick = |stream: &str, count: u64| (die(seed, stream, tick) % count) as usize;
        let class = ["solid", "oneWay", "ladder", "hazard", "empty", "/"][pick("class", 6)];
        let layer = [Some("a"), Some("b"), None][pick("layer", 3)];
        let class = if layer.is_some_and(|layer| removed.contains(&layer)) { "empty" } else { class };
        call(game, "physics.tiles.set", json!([[pick("x", 20), pick("y", 18)], class, [5, 1], "default", layer]));
    }
    game.step();
}

fn state(game: &Game, row: usize) -> ([[u64; 2]; 2], u32, u8, Vec<Value>) {
    let table = &game[KIND];
    let motion = [table[POSITION][row], table[VELOCITY][row]].map(|pair| pair.map(f64::to_bits));
    let events = game.events().filter(|event| event.entity() == table.entities()[row]);
    (motion, table[FLAGS][row], table[MATERIAL][row], events.map(|event| event.topic().into()).collect())
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_body_that_ignores_a_layer_moves_as_if_that_were_not_there(seed: u64, settings: u8) {
        let mut layered = [Simd::Off, Simd::Auto, Simd::UpTo256, Simd::UpTo128].map(|simd| {
            let mut game = game(seed, settings, None);
            game.set_simd(simd);
            game
        });
        let mut bare = LISTS.map(|removed| game(seed, settings, Some(removed)));
        let mut snapshot = layered[0].snapshot();
        for tick in 0..120 {
            // One goes ahead and comes back, so that its views must undo edits.
            if tick % 25 == 0 {
                layered[1].snapshot_into(&mut snapshot);
                (0..12).for_each(|_| step(&mut layered[1], !seed, &[]));
                layered[1].restore(&snapshot).unwrap();
            }
            layered.iter_mut().for_each(|game| step(game, seed, &[]));
            bare.iter_mut().zip(LISTS).for_each(|(game, removed)| step(game, seed, removed));
            prop_assert!(layered.iter().all(|game| game.hash() == layered[0].hash()), "at tick {}", tick);
            for row in 0..BODIES {
                let list = row / (1 + usize::from(settings >> 2 & 1)) % 4;
                prop_assert_eq!(state(&layered[0], row), state(&bare[list], row), "row {} at tick {}", row, tick);
            }
        }
    }
}
