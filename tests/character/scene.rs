//! Small levels with one character in them.

use lockstride::levels::{Mesh, Triangle};
use lockstride_scenes::shapes::{Block, quad};
use lockstride_scenes::vector::Vector;
use lockstride_scenes::{Json, json, libm};

pub(crate) const FLOOR: Block = Block::new([-100.0, -1.0, -100.0], [100.0, 0.0, 100.0]);

/// A game whose player starts and stops at once.
#[derive(Clone)]
pub(crate) struct Scene {
    blocks: Vec<Block>,
    triangles: Vec<Triangle>,
    /// Added to every place in the game, and taken off again in what a test sees.
    pub(crate) offset: Vector,
    pub(crate) rate: f64,
    config: Json,
    player: Json,
    others: Vec<Json>,
}

impl Scene {
    pub(crate) fn new(blocks: &[Block], triangles: &[Triangle], start: [f64; 3]) -> Self {
        let walk = json!({ "accel": 10_000, "drag": 1000, "airAccel": 10_000, "airDrag": 1000 });
        Self {
            blocks: blocks.to_vec(),
            triangles: triangles.to_vec(),
            offset: Vector::default(),
            rate: 60.0,
            config: json!({ "modes": { "walk": walk } }),
            player: json!({ "name": "player", "kind": "character", "position": start }),
            others: Vec::new(),
        }
    }

    pub(crate) fn speed(self, speed: f64) -> Self {
        self.walk("speed", speed).walk("runSpeed", speed)
    }

    pub(crate) fn rate(self, rate: f64) -> Self {
        Self { rate, ..self }
    }

    pub(crate) fn moved(self, offset: [f64; 3]) -> Self {
        Self { offset: offset.into(), ..self }
    }

    /// Sets a value of the mode `walk`.
    pub(crate) fn walk(mut self, key: &str, value: f64) -> Self {
        self.config["modes"]["walk"][key] = value.into();
        self
    }

    /// Sets one of the kit's settings.
    pub(crate) fn setting(mut self, key: &str, value: f64) -> Self {
        self.config[key] = value.into();
        self
    }

    /// The player starts on the move, and the air does not slow it.
    pub(crate) fn thrown(mut self, velocity: [f64; 3]) -> Self {
        self.player["velocity"] = json!(velocity);
        self.walk("airDrag", 0.0)
    }

    /// Adds the entity named `platform`.
    pub(crate) fn platform(mut self, size: [f64; 3], centre: [f64; 3], velocity: [f64; 3], spin: f64) -> Self {
        self.others.push(json!({
            "name": "platform", "kind": "platform", "size": size, "position": centre, "velocity": velocity, "spin": spin,
        }));
        self
    }

    pub(crate) fn radius(&self) -> f64 {
        self.config["radius"].as_f64().unwrap_or(0.3)
    }

    /// The level, without the offset.
    pub(crate) fn mesh(&self) -> Mesh {
        self.blocks.iter().flat_map(Block::triangles).chain(self.triangles.iter().copied()).collect::<Vec<_>>().into()
    }

    pub(crate) fn json(&self) -> Json {
        let moved = |point: [f64; 3]| <[f64; 3]>::from(self.offset + point.into());
        let block = |block: &Block| match block.rotation {
            [0.0, 0.0, 0.0] => json!({ "min": moved(block.min), "max": moved(block.max) }),
            rotation => json!({ "min": moved(block.min), "max": moved(block.max), "rotation": rotation }),
        };
        let mut entities: Vec<_> = self.others.iter().chain([&self.player]).cloned().collect();
        for entity in &mut entities {
            entity["position"] = json!(moved(serde_json::from_value(entity["position"].take()).unwrap()));
        }
        json!({
            "tickRate": self.rate,
            "kits": [{ "id": "character.third_person", "config": self.config }],
            "level": {
                "boxes": self.blocks.iter().map(block).collect::<Vec<_>>(),
                "triangles": self.triangles.iter().map(|triangle| triangle.map(moved)).collect::<Vec<_>>(),
            },
            "entities": entities,
        })
    }
}

/// The level direction so many degrees from +x toward -z.
pub(crate) fn heading(degrees: f64) -> Vector {
    Vector::from([1.0, 0.0, 0.0]).turned([0.0, degrees.to_radians(), 0.0])
}

pub(crate) fn tan(degrees: f64) -> f64 {
    libm::tan(degrees.to_radians())
}

/// A sheet that rises from the z axis toward +x.
pub(crate) fn ramp(degrees: f64, height: f64) -> [Triangle; 2] {
    let run = height / tan(degrees);
    quad([[0.0, 0.0, -20.0], [0.0, 0.0, 20.0], [run, height, 20.0], [run, height, -20.0]])
}

/// Ground of a height from `x` on.
pub(crate) fn terrace(x: f64, height: f64) -> Block {
    Block::new([x, 0.0, -100.0], [100.0, height, 100.0])
}
