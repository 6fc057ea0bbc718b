//! A crowd on rapier3d's character controller, with stairs and ground snap. The characters are not in its world, which
//! never steps.

use lockstride_scenes::character::Controls;
use lockstride_scenes::stage::Stage;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

use crate::capsule::{DT, HEIGHT, MAX_SLOPE, RADIUS, STEP, narrow};
use crate::peer::{Entrant, Peer};
use crate::walker::{Walker, quaternion};

/// The gap that it keeps around the capsule, in metres.
const OFFSET: f32 = 0.01;
const TO_CENTRE: Vector = Vector::new(0.0, HEIGHT / 2.0, 0.0);

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Mesh,
    MendedMesh,
    Cuboids,
}

#[derive(Clone, Copy)]
struct Settings {
    level: Level,
    falls_when_grounded: bool,
}

/// Each with whether it is among the fastest, and so always runs.
const SETTINGS: &[(&str, bool, Settings)] = &[
    ("a mesh", false, Settings { level: Level::Mesh, falls_when_grounded: true }),
    ("a mesh, no gravity while grounded", true, Settings { level: Level::Mesh, falls_when_grounded: false }),
    (
        "inner edges fixed, no gravity while grounded",
        false,
        Settings { level: Level::MendedMesh, falls_when_grounded: false },
    ),
    ("cuboids, no gravity while grounded", true, Settings { level: Level::Cuboids, falls_when_grounded: false }),
];

pub(crate) fn entrants(stage: &Stage, starts: &[[f64; 3]], tries_all: bool) -> Vec<Entrant> {
    let fits = |settings: &Settings| settings.level != Level::Cuboids || !stage.blocks.is_empty();
    let tried = SETTINGS.iter().filter(|(_, wins, settings)| fits(settings) && (*wins || tries_all));
    tried.map(|(name, _, settings)| ("rapier3d", *name, Box::new(Crowd::new(stage, starts, *settings)) as _)).collect()
}

struct Crowd {
    settings: Settings,
    world: PhysicsWorld,
    /// Each with its capsule's centre.
    bodies: Vec<(Vector, Walker)>,
}

impl Crowd {
    fn new(stage: &Stage, starts: &[[f64; 3]], settings: Settings) -> Self {
        let mut world = PhysicsWorld::new();
        colliders(stage, settings.level).into_iter().for_each(|collider| _ = world.insert_collider(collider, None));
        world.step();
        // It does not restore its gap, and catches on the ground if it starts without one.
        let body =
            |start: &[f64; 3]| (Vector::from(narrow(*start)) + TO_CENTRE + Vector::Y * OFFSET, Walker::default());
        Self { settings, world, bodies: starts.iter().map(body).collect() }
    }
}

impl Peer for Crowd {
    fn step(&mut self, controls: &[Controls]) {
        let max_height = CharacterLength::Absolute(STEP);
        let min_width = CharacterLength::Absolute(0.1);
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(OFFSET),
            autostep: Some(CharacterAutostep { max_height, min_width, include_dynamic_bodies: false }),
            max_slope_climb_angle: MAX_SLOPE,
            min_slope_slide_angle: MAX_SLOPE,
            snap_to_ground: Some(max_height),
            ..Default::default()
        };
        let queries = self.world.query_pipeline();
        let shape = Capsule::new_y(HEIGHT / 2.0 - RADIUS, RADIUS);
        for ((centre, walker), controls) in self.bodies.iter_mut().zip(controls) {
            let wanted = Vector::from(walker.steer(*controls, self.settings.falls_when_grounded)) * DT;
            let moved = controller.move_shape(DT, &queries, &shape, &Pose::from_translation(*centre), wanted, |_| {});
            *centre += moved.translation;
            walker.settle(moved.translation.y, moved.grounded);
        }
    }

    fn feet(&self, body: usize) -> [f64; 3] {
        (self.bodies[body].0 - TO_CENTRE).to_array().map(f64::from)
    }
}

fn colliders(stage: &Stage, level: Level) -> Vec<ColliderBuilder> {
    let flags = match level {
        Level::Mesh => TriMeshFlags::MERGE_DUPLICATE_VERTICES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES,
        Level::MendedMesh => TriMeshFlags::FIX_INTERNAL_EDGES | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES,
        Level::Cuboids => {
            let cuboid = |block: &lockstride_scenes::shapes::Block| {
                let [x, y, z] = narrow(block.half_size());
                let rotation = Rotation::from_array(quaternion(block.rotation));
                ColliderBuilder::cuboid(x, y, z).position(Pose::from_parts(narrow(block.centre()).into(), rotation))
            };
            return stage.blocks.iter().map(cuboid).collect();
        }
    };
    let corners = stage.mesh.triangles().as_flattened().iter().map(|corner| narrow(*corner).into()).collect();
    let indices = (0..stage.mesh.triangles().len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    vec![ColliderBuilder::trimesh_with_flags(corners, indices.collect(), flags).expect("the mesh is not empty")]
}

/// A level with a kinematic capsule at each of some places, and what clones it. That is Rapier's snapshot.
pub(crate) fn cloner(stage: &Stage, starts: &[[f64; 3]]) -> impl Fn() + use<> {
    let mut world = Crowd::new(stage, &[], SETTINGS[1].2).world;
    for start in starts {
        let body = RigidBodyBuilder::kinematic_position_based().translation(Vector::from(narrow(*start)) + TO_CENTRE);
        world.insert(body, ColliderBuilder::capsule_y(HEIGHT / 2.0 - RADIUS, RADIUS));
    }
    world.step();
    move || {
        let PhysicsWorld { islands, broad_phase, narrow_phase, bodies, colliders, .. } = &world;
        std::hint::black_box((
            islands.clone(),
            broad_phase.clone(),
            narrow_phase.clone(),
            bodies.clone(),
            colliders.clone(),
        ));
    }
}
