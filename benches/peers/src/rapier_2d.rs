//! A platformer crowd on rapier2d's character controller.
//!
//! It is spared what it can be: the bodies are not in its world, which never steps, and it has no bots or events. It has
//! the solid tiles and shapes, and the one-way ones as solids, since its controller knows none. It has no hazards or ladders.

use lockstride::Game;
use lockstride::physics::TileGrid;
use lockstride::physics::platformer::{KIND, POSITION};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::*;

use crate::rapier_shapes::{collider, joined, pieces, stops};

const DT: f32 = 1.0 / 60.0;
const HALF_SIZE: Vector = Vector::new(0.35, 0.45);

#[derive(Clone, Copy)]
pub(crate) struct Settings {
    name: &'static str,
    merges_tiles: bool,
    falls_when_grounded: bool,
    snaps: bool,
}

pub(crate) const SETTINGS: [Settings; 4] = [
    Settings { name: "a collider for each tile", merges_tiles: false, falls_when_grounded: true, snaps: true },
    Settings { name: "merged", merges_tiles: true, falls_when_grounded: true, snaps: true },
    Settings {
        name: "merged, with no gravity while grounded",
        merges_tiles: true,
        falls_when_grounded: false,
        snaps: true,
    },
    Settings {
        name: "merged, with neither that nor snapping",
        merges_tiles: true,
        falls_when_grounded: false,
        snaps: false,
    },
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Controls {
    pub(crate) move_x: f32,
    pub(crate) jump: bool,
}

#[derive(Default)]
struct Body {
    center: Vector,
    velocity: Vector,
    grounded: bool,
    held_jump: bool,
}

pub(crate) struct Crowd {
    settings: Settings,
    world: PhysicsWorld,
    bodies: Vec<Body>,
    starts: Vec<Vector>,
    /// A body with a greater y has fallen out.
    brink: f32,
}

impl Crowd {
    /// The level and the bodies of a game that has not yet stepped.
    pub(crate) fn new(game: &Game, settings: Settings) -> Self {
        let grid: &TileGrid = game.resource();
        let origin = Vector::from(grid.origin().map(|cell| cell as f32));
        let mut world = PhysicsWorld::new();
        for corners in solids(grid, settings.merges_tiles) {
            let [min, max] = corners.map(|[x, y]| origin + Vector::new(x as f32, y as f32));
            let half = (max - min) / 2.0;
            world.insert_collider(ColliderBuilder::cuboid(half.x, half.y).translation(min + half), None);
        }
        let pieces = pieces(grid);
        for corners in if settings.merges_tiles { joined(grid, pieces) } else { pieces } {
            world.insert_collider(collider(&corners), None);
        }
        world.step();
        let starts =
            Vec::from_iter(game[KIND][POSITION].iter().map(|&[x, y]| Vector::new(x as f32, y as f32) + HALF_SIZE));
        let bodies = starts.iter().map(|start| Body { center: *start, ..Body::default() }).collect();
        Self { settings, world, bodies, starts, brink: origin.y + grid.size()[1] as f32 + 4.0 + HALF_SIZE.y }
    }

    /// Puts those that have fallen out of the level back at their starts.
    pub(crate) fn bring_back(&mut self) {
        for (body, start) in self.bodies.iter_mut().zip(&self.starts).filter(|(body, _)| body.center.y > self.brink) {
            *body = Body { center: *start, ..Body::default() };
        }
    }

    pub(crate) fn name(&self) -> &str {
        self.settings.name
    }

    pub(crate) fn colliders(&self) -> usize {
        self.world.colliders.len()
    }

    /// Whether each body is grounded, and the y of its top.
    pub(crate) fn states(&self) -> impl Iterator<Item = (bool, f64)> {
        self.bodies.iter().map(|body| (body.grounded, f64::from(body.center.y - HALF_SIZE.y)))
    }

    pub(crate) fn step(&mut self, controls: &[Controls]) {
        let snap_to_ground = self.settings.snaps.then_some(CharacterLength::Relative(0.2));
        let controller = KinematicCharacterController { up: -Vector::Y, snap_to_ground, ..Default::default() };
        let queries = self.world.query_pipeline();
        let shape = Cuboid::new(HALF_SIZE);
        for (body, controls) in self.bodies.iter_mut().zip(controls) {
            body.steer(*controls, self.settings.falls_when_grounded);
            let pose = Pose::from_translation(body.center);
            let wanted = body.velocity * DT;
            let moved = controller.move_shape(DT, &queries, &shape, &pose, wanted, |_| {});
            body.center += moved.translation;
            body.grounded = moved.grounded && wanted.y >= 0.0;
            let is_stopped = (moved.translation - wanted).abs().cmpgt(Vector::splat(1e-3));
            body.velocity = Vector::select(is_stopped, Vector::ZERO, body.velocity);
            if body.grounded {
                body.velocity.y = 0.0;
            }
        }
    }
}

impl Body {
    /// The platformer's default tuning, without its timers.
    fn steer(&mut self, controls: Controls, falls_when_grounded: bool) {
        let accel = if self.grounded { 85.0 } else { 55.0 };
        self.velocity.x = (self.velocity.x + controls.move_x * accel * DT).clamp(-8.5, 8.5);
        if controls.jump && !self.held_jump && self.grounded {
            self.velocity.y = -15.5;
            self.grounded = false;
        }
        self.held_jump = controls.jump;
        let gravity = if self.grounded && !falls_when_grounded { 0.0 } else { 46.0 };
        let fastest_rise = if controls.jump { -15.5 } else { -5.0 };
        self.velocity.y = (self.velocity.y + gravity * DT).clamp(fastest_rise, 28.0);
    }
}

/// The least and greatest corners of boxes that cover the side walls and the whole tiles, from the level's origin.
fn solids(grid: &TileGrid, merges: bool) -> Vec<[[i32; 2]; 2]> {
    let [width, height] = grid.size().map(|cells| cells as i32);
    let [left, top] = grid.origin();
    let mut boxes = vec![[[-1, -8], [0, height]], [[width, -8], [width + 1, height]]];
    let mut taken = vec![false; (width * height) as usize];
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let is_new = |x: i32, y: i32| stops(grid.parts(left + x, top + y).0) && !taken[(y * width + x) as usize];
        if !is_new(x, y) {
            continue;
        }
        let right = (x + 1..width).find(|x| !merges || !is_new(*x, y)).unwrap_or(width);
        let bottom = (y + 1..height).find(|y| !merges || !(x..right).all(|x| is_new(x, *y))).unwrap_or(height);
        (y..bottom).for_each(|y| taken[(y * width + x) as usize..(y * width + right) as usize].fill(true));
        boxes.push([[x, y], [right, bottom]]);
    }
    boxes
}
