//! Random play with every 3D feature at once. After each tick, nobody is in a solid unless a column says so.

use std::collections::BTreeSet;

use lockstride::math::{max, min};
use lockstride::modes::character::{CRUSHED_BY, Crushed, EMBEDDED, HEIGHT, KIND, POSITION};
use lockstride::physics::{piece, platform};
use lockstride::{Entity, Game, Name};
use lockstride_scenes::athletes::{Athletes, MOVES, kits};
use lockstride_scenes::checker::MAX_DEPTH;
use lockstride_scenes::load;
use lockstride_scenes::shapes::Block;
use lockstride_scenes::vector::{UP, Vector};

use crate::play::{Json, json, value};

const HALF: f64 = 12.0;
const TICKS: usize = 500;

/// Numbers that follow from a game's seed and tick.
struct Dice(lockstride::Random);

impl Dice {
    fn of(game: &Game) -> Self {
        Self(game.random(Name::new("random play")))
    }

    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.fork(1);
        least + (most - least) * self.0.unit(Entity::NONE)
    }

    fn vector(&mut self, least: f64, most: f64) -> [f64; 3] {
        [(); 3].map(|()| self.between(least, most))
    }

    fn place(&mut self) -> [f64; 3] {
        [self.between(-HALF, HALF), self.between(0.0, 2.5), self.between(-HALF, HALF)]
    }

    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.between(0.0, among.len() as f64) as usize]
    }
}

/// A yard of boxes, with the presets in place of the kits' moves of the same names if the seed is odd.
fn yard(seed: u64) -> (Json, Vec<Block>) {
    let mut dice = Dice(lockstride::Random::new(seed, 0, Name::new("yard")));
    let mut blocks = vec![Block::new([-2.0 * HALF, -9.0, -2.0 * HALF], [2.0 * HALF, 0.0, 2.0 * HALF])];
    blocks.push(Block::around([0.0, 4.0, 0.0].into(), [6.0, 8.0, 6.0], [0.0; 3]));
    blocks.extend((0..24).map(|n| {
        let tip = if n % 3 == 0 { dice.between(0.0, 1.2) } else { 0.0 };
        Block::around(dice.place().into(), dice.vector(0.2, 4.0), [tip, dice.between(0.0, 6.0), 0.0])
    }));
    let boxes: Vec<_> =
        blocks.iter().map(|it| json!({ "min": it.min, "max": it.max, "rotation": it.rotation })).collect();
    let crowd = json!({ "kind": "character", "count": 48, "position": "scatter" });
    let rate = [60, 60, 30, 144][seed as usize % 4];
    let mut scene =
        json!({ "seed": seed, "tickRate": rate, "kits": kits(), "level": { "boxes": boxes }, "entities": [crowd] });
    scene["kits"][0]["config"] = json!({ "crowd": seed.is_multiple_of(3) });
    scene["data"] = json!({ "movementModes": [{ "id": "cutscene", "driver": "kit" }, { "id": "space", "enabled": true, "drag": 9 }] });
    if seed % 2 == 1 {
        let on = json!({ "enabled": true });
        let off = json!({ "enabled": false });
        scene["kits"][0]["config"]["modes"] = json!({ "swim": on, "fly": on });
        scene["kits"][1]["config"] = json!({ "moves": { "swim": off } });
        scene["kits"][2]["config"]["moves"]["fly"]["enabled"] = false.into();
    }
    (scene, blocks)
}

/// Drops crates on characters, takes crates away, and throws characters about. `crates` has the size of each.
fn meddle(game: &mut Game, crates: &mut Vec<(Entity, [f64; 3])>) {
    let mut dice = Dice::of(game);
    let character = dice.pick(game[KIND].entities());
    let beside =
        <[f64; 3]>::from(Vector::from(game.get(character, POSITION).unwrap()) + dice.vector(-0.9, 0.9).into() + UP);
    let (entity, service, args) = match dice.between(0.0, 20.0) as u32 {
        0 | 1 if crates.len() < 12 => {
            let size = dice.vector(0.3, 5.0);
            let mut keys = json!({ "kind": "piece", "size": size, "position": beside, "yaw": dice.between(0.0, 6.0) });
            if !crates.len().is_multiple_of(3) {
                keys["kind"] = json!("platform");
                keys["velocity"] = json!(dice.vector(-2.0, 2.0));
                keys["spin"] = dice.pick(&[0.0, 0.0, 1.0]).into();
            }
            return crates.push((game.spawn(&value(&keys)).unwrap()[0], size));
        }
        2 if crates.len() > 8 => return game.despawn(crates.remove(0).0).unwrap(),
        3 | 4 if !game[platform::KIND].is_empty() => {
            (dice.pick(game[platform::KIND].entities()), "physics.world.teleport", json!([beside]))
        }
        5 => return game.set(character, POSITION, dice.place()).unwrap(),
        6 => (character, "character.control.teleport", json!([dice.place()])),
        7 => (character, "character.control.setVelocity", json!([dice.vector(-20.0, 20.0)])),
        8 => (character, "character.control.setMode", json!([dice.pick(&["space", "walk", "walk"])])),
        9 if dice.between(0.0, 1.0) < 0.3 => {
            (character, "character.control.enterMode", json!(["cutscene", "director"]))
        }
        _ => return,
    };
    game.call(service, Some(entity), value(&args).as_list().unwrap()).unwrap();
}

fn crate_now(game: &Game, entity: Entity, size: [f64; 3]) -> Block {
    let position = game.get(entity, platform::POSITION).or_else(|_| game.get(entity, piece::POSITION)).unwrap();
    let yaw = game.get(entity, platform::YAW).or_else(|_| game.get(entity, piece::YAW)).unwrap();
    Block::around(position.into(), size, [0.0, yaw, 0.0])
}

/// How far a solid box reaches into a capsule. The distance to it is convex along the axis, so a search by thirds finds
/// the least.
fn depth(block: &Block, feet: [f64; 3], height: f64) -> f64 {
    let [tip, yaw, _] = block.rotation;
    let half = <[f64; 3]>::from(block.half_size());
    let local =
        |y: f64| (Vector::from(feet) + UP * y - block.centre()).turned([0.0, -yaw, 0.0]).turned([-tip, 0.0, 0.0]);
    let foot = local(0.0);
    let axis = local(1.0) - local(0.0);
    let distance = |y: f64| {
        let point = <[f64; 3]>::from(foot + axis * y);
        Vector::from([0, 1, 2].map(|axis| max(point[axis].abs() - half[axis], 0.0))).length()
    };
    let [mut low, mut high] = [0.3, height - 0.3];
    for _ in 0..if distance(low) < height { 24 } else { 0 } {
        let third = (high - low) / 3.0;
        if distance(low + third) < distance(high - third) { high -= third } else { low += third }
    }
    0.3 - min(distance(low), distance(high))
}

#[test]
fn whoever_is_in_a_solid_is_flagged_in_every_mode() {
    let seeds = std::env::var("CASES").map_or(8, |cases| cases.parse().unwrap());
    let mut modes = BTreeSet::new();
    let mut flagged = 0;
    let mut all = 0;
    for seed in 0..seeds {
        let (scene, blocks) = yard(seed);
        let mut crowd = Athletes::of(load(&scene), [[-HALF, 0.0, -HALF], [HALF, 0.0, HALF]]);
        let mut twin = load(&scene);
        let mut crates = Vec::new();
        let mut crushes = BTreeSet::new();
        for tick in 0..TICKS {
            meddle(&mut crowd.game, &mut crates);
            crowd.prepare();
            twin.restore(&crowd.game.snapshot()).unwrap();
            twin.step();
            crowd.advance();
            let game = &crowd.game;
            let table = &crowd.game[KIND];
            assert_eq!(game.hash(), twin.hash(), "a restore changed tick {tick} of seed {seed}");

            crushes.extend(game.events().filter(|it| it.get::<Crushed>().is_some()).map(|it| it.entity()));
            let level = blocks.iter().map(|block| (Entity::NONE, *block));
            let solids: Vec<_> =
                level.chain(crates.iter().map(|(it, size)| (*it, crate_now(game, *it, *size)))).collect();
            for row in (0..table.len()).filter(|row| table[EMBEDDED][*row] == 0) {
                let feet = table[POSITION][row];
                let crusher = table[CRUSHED_BY][row];
                let mode = crowd.mode(row);
                assert!(crusher == Entity::NONE || crushes.contains(&table.entities()[row]));
                for (entity, block) in solids.iter().filter(|(entity, _)| crusher == Entity::NONE || *entity != crusher)
                {
                    let depth = depth(block, feet, table[HEIGHT][row].into());
                    assert!(
                        depth <= MAX_DEPTH,
                        "seed {seed}, tick {tick}, row {row}: {mode} at {feet:?} is {depth} in {entity:?} {block:?}"
                    );
                }
                modes.insert(mode.to_owned());
            }
            flagged += table[EMBEDDED].iter().filter(|it| **it != 0).count();
            all += table.len();
        }
    }
    assert!(MOVES.iter().all(|id| modes.contains(*id)), "{modes:?}");
    assert!((1..all / 20).contains(&flagged), "{flagged} of {all} were flagged and not pushed out");
}
