//! Large 3D levels for crowds of characters.

use std::f64::consts::TAU;

use lockstride::levels::{Mesh, Triangle};
use lockstride::{Entity, Name, Random};

use crate::shapes::{Block, quad};
use crate::vector::{UP, Vector};
use crate::{Json, json};

/// Half the side of the made levels, in metres.
const HALF: f64 = 128.0;

/// A level with a name.
pub struct Stage {
    /// What tables call it.
    pub name: String,
    /// All of it.
    pub mesh: Mesh,
    /// The same level as solid boxes, for peers that may prefer them. Empty if it is not made of boxes.
    pub blocks: Vec<Block>,
}

impl Stage {
    /// A walled floor of 256 m with 1,400 turned boxes, 200 ramps and 50 flights of 8 stairs, which overlap freely.
    pub fn boxes() -> Self {
        let mut dice = Dice(Random::new(7, 0, Name::new("boxes")));
        let mut blocks = vec![Block::new([-HALF, -1.0, -HALF], [HALF, 0.0, HALF])];
        for side in [-HALF + 0.5, HALF - 0.5] {
            blocks.push(Block::around([side, 4.0, 0.0].into(), [1.0, 8.0, 2.0 * HALF], [0.0; 3]));
            blocks.push(Block::around([0.0, 4.0, side].into(), [2.0 * HALF, 8.0, 1.0], [0.0; 3]));
        }
        blocks.extend((0..1400).map(|_| obstacle(&mut dice)));
        blocks.extend((0..200).map(|_| ramp(&mut dice)));
        blocks.extend((0..50).flat_map(|_| stairs(&mut dice)));
        let triangles: Vec<_> = blocks.iter().flat_map(Block::triangles).collect();
        Self { name: "boxes".into(), mesh: triangles.into(), blocks }
    }

    /// Rolling hills of 256 m, in 131,072 triangles.
    pub fn terrain() -> Self {
        Self { name: "terrain".into(), mesh: hills(256), blocks: Vec::new() }
    }

    /// The same hills on a ball of the same area, in 129,792 triangles. It needs the [`planet_zone`].
    pub fn planet() -> Self {
        const RADIUS: f64 = 72.2;
        let corner = |way: Vector| {
            let Vector { x, y, z } = way * RADIUS;
            way * (RADIUS + height(x + 0.4 * y, z - 0.4 * y))
        };
        Self { name: "planet".into(), mesh: globe(104, corner).into(), blocks: Vec::new() }
    }

    /// A ball of 20 m, with 200 boxes that lie in it any way.
    pub fn rocky_planet() -> Self {
        let mut dice = Dice(Random::new(7, 0, Name::new("rocks")));
        let mut triangles = globe(16, |way| way * 20.0);
        for _ in 0..200 {
            let [way, size, rotation] =
                [[-1.0, 1.0], [0.3, 4.0], [0.0, TAU]].map(|[least, most]| [(); 3].map(|()| dice.between(least, most)));
            triangles.extend(Block::around(Vector::from(way).unit() * 20.0, size, rotation).triangles());
        }
        Self { name: "rocky planet".into(), mesh: triangles.into(), blocks: Vec::new() }
    }
}

/// Gravity toward the origin, out to a kilometre.
pub fn planet_zone() -> Json {
    json!({ "id": "pull", "shape": "sphere", "center": [0, 0, 0], "radius": 1000, "gravity": { "toward": [0, 0, 0] } })
}

/// A cube of `cells` by `cells` on each side that faces outward, with each corner put where `place` says for its direction.
pub fn globe(cells: u32, place: impl Fn(Vector) -> Vector) -> Vec<Triangle> {
    let mut triangles = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let corner = |column: u32, row: u32| {
            let [u, v] = [column, row].map(|index| 2.0 * f64::from(index) / f64::from(cells) - 1.0);
            let mut point = [side, u * side, v];
            point.rotate_right(axis);
            place(Vector::from(point).unit()).into()
        };
        let cell = |u, v| quad([corner(u, v), corner(u + 1, v), corner(u + 1, v + 1), corner(u, v + 1)]);
        triangles.extend((0..cells).flat_map(|v| (0..cells).flat_map(move |u| cell(u, v))));
    }
    triangles
}

fn height(x: f64, z: f64) -> f64 {
    let swell = 3.0 * libm::sin(0.08 * x) * libm::cos(0.07 * z);
    let ripple = 0.6 * libm::sin(0.31 * x + 0.17 * z) + 0.15 * libm::cos(0.5 * x - 0.9 * z);
    swell + ripple
}

/// Rolling hills of `cells` by `cells` square metres, two triangles to each. A steep rim keeps wanderers in.
pub fn hills(cells: u32) -> Mesh {
    let corner = |column: u32, row: u32| {
        let [x, z] = [column, row].map(|index| f64::from(index) - f64::from(cells) / 2.0);
        let rim = if column.is_multiple_of(cells) || row.is_multiple_of(cells) { 5.0 } else { 0.0 };
        [x, height(x, z) + rim, z]
    };
    let cell = |x, z| quad([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
    (0..cells).flat_map(|z| (0..cells).flat_map(move |x| cell(x, z))).collect::<Vec<Triangle>>().into()
}

/// From a kerb to a wall. One in five is tipped, which makes overhangs and slopes of any steepness.
fn obstacle(dice: &mut Dice) -> Block {
    let size = [dice.between(0.5, 4.0), dice.between(0.1, 3.0), dice.between(0.5, 4.0)];
    let tip = if dice.between(0.0, 1.0) < 0.2 { dice.between(0.0, 1.0) } else { 0.0 };
    Block::around(dice.place() + UP * (size[1] / 2.0), size, [tip, dice.between(0.0, TAU), 0.0])
}

/// A slab of 10 to 55 degrees with its lower end in the floor.
fn ramp(dice: &mut Dice) -> Block {
    let slope = dice.between(10.0, 55.0).to_radians();
    let length = dice.between(3.0, 7.0);
    let centre = dice.place() + UP * (libm::sin(slope) * length / 2.0 - 0.2);
    Block::around(centre, [dice.between(2.0, 4.0), 0.3, length], [slope, dice.between(0.0, TAU), 0.0])
}

fn stairs(dice: &mut Dice) -> [Block; 8] {
    let foot = dice.place();
    let rotation = [0.0, dice.between(0.0, TAU), 0.0];
    let rise = dice.between(0.12, 0.3);
    let tread = dice.between(0.25, 0.5);
    std::array::from_fn(|step| {
        let height = rise * (step + 1) as f64;
        let centre = foot + Vector::from([tread * step as f64, height / 2.0, 0.0]).turned(rotation);
        Block::around(centre, [tread, height, 3.0], rotation)
    })
}

struct Dice(Random);

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.fork(1);
        least + (most - least) * self.0.unit(Entity::NONE)
    }

    /// A point on the floor, clear of its walls.
    fn place(&mut self) -> Vector {
        [self.between(6.0 - HALF, HALF - 6.0), 0.0, self.between(6.0 - HALF, HALF - 6.0)].into()
    }
}
