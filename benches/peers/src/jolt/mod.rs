//! A crowd on Jolt's `CharacterVirtual`, with stairs and ground snap. The characters have no bodies in its world.

pub(crate) mod shape;
mod world;

use std::ptr::null;

use lockstride_scenes::character::Controls;
use lockstride_scenes::stage::Stage;
use oxijolt_sys::*;
use shape::{Shape, UNTURNED, rotation, triangles, vec3};
use world::World;

use crate::capsule::{DT, HEIGHT, MAX_SLOPE, RADIUS, STEP, narrow};
use crate::peer::{Entrant, Peer};
use crate::walker::{GRAVITY, Walker};

#[derive(Clone, Copy)]
enum Level {
    Mesh { per_leaf: u32 },
    Bodies,
    Compound,
}

#[derive(Clone, Copy)]
struct Settings {
    level: Level,
    /// How far around the capsule it gathers contacts, in metres.
    look_ahead: f32,
    falls_when_grounded: bool,
    mends_edges: bool,
}

const DEFAULT: Settings =
    Settings { level: Level::Mesh { per_leaf: 8 }, look_ahead: 0.1, falls_when_grounded: true, mends_edges: false };
const SMALL_LEAVES: Settings = Settings { level: Level::Mesh { per_leaf: 2 }, ..DEFAULT };
const LEAN: Settings = Settings { look_ahead: 0.02, ..SMALL_LEAVES };

/// Each with whether it is among the fastest, and so always runs.
const SETTINGS: &[(&str, bool, Settings)] = &[
    ("a mesh, as it comes", false, DEFAULT),
    ("a mesh, 2 triangles a leaf", false, SMALL_LEAVES),
    ("a mesh, 2 triangles a leaf, 2 cm look-ahead", true, LEAN),
    ("a mesh, 1 triangle a leaf, 2 cm look-ahead", true, Settings { level: Level::Mesh { per_leaf: 1 }, ..LEAN }),
    ("2 a leaf, 2 cm, no gravity while grounded", false, Settings { falls_when_grounded: false, ..LEAN }),
    ("2 a leaf, 2 cm, enhanced edge removal", false, Settings { mends_edges: true, ..LEAN }),
    ("a body for each box", false, Settings { level: Level::Bodies, ..DEFAULT }),
    ("a body for each box, 2 cm look-ahead", true, Settings { level: Level::Bodies, ..LEAN }),
    ("a compound of boxes, 2 cm look-ahead", true, Settings { level: Level::Compound, ..LEAN }),
];

pub(crate) fn entrants(stage: &Stage, starts: &[[f64; 3]], tries_all: bool) -> Vec<Entrant> {
    let fits = |settings: &Settings| matches!(settings.level, Level::Mesh { .. }) || !stage.blocks.is_empty();
    let tried = SETTINGS.iter().filter(|(_, wins, settings)| fits(settings) && (*wins || tries_all));
    tried.map(|(name, _, settings)| ("Jolt", *name, Box::new(Crowd::new(stage, starts, *settings)) as _)).collect()
}

struct Body {
    /// Live until the crowd is dropped.
    character: *mut JPH_CharacterVirtual,
    feet: JPH_Vec3,
    walker: Walker,
}

struct Crowd {
    settings: Settings,
    bodies: Vec<Body>,
    world: World,
}

impl Crowd {
    fn new(stage: &Stage, starts: &[[f64; 3]], settings: Settings) -> Self {
        let whole = |shape| vec![(shape, vec3([0.0; 3]), UNTURNED)];
        let part = |block| (Shape::cuboid(block), vec3(narrow(block.centre())), rotation(block));
        let world = World::new(&match settings.level {
            Level::Mesh { per_leaf } => whole(Shape::mesh(&triangles(&stage.mesh), per_leaf, false)),
            Level::Bodies => stage.blocks.iter().map(part).collect(),
            Level::Compound => whole(Shape::compound(&stage.blocks)),
        });
        let capsule = Shape::capsule();
        let body = |(id, start): (u32, &[f64; 3])| {
            let described = describe(id, &capsule, settings);
            let feet = vec3(narrow(*start));
            // SAFETY: the character takes its own reference to the capsule, and is destroyed before the world.
            let character = unsafe { JPH_CharacterVirtual_Create(&described, &feet, &UNTURNED, 0, world.system) };
            Body { character, feet, walker: Walker::default() }
        };
        Self { settings, bodies: (1..).zip(starts).map(body).collect(), world }
    }
}

impl Peer for Crowd {
    fn step(&mut self, controls: &[Controls]) {
        let stairs = JPH_ExtendedUpdateSettings {
            stickToFloorStepDown: vec3([0.0, -STEP, 0.0]),
            walkStairsStepUp: vec3([0.0, STEP, 0.0]),
            walkStairsMinStepForward: 0.02,
            walkStairsStepForwardTest: 0.15,
            walkStairsCosAngleForwardContact: 0.2588,
            walkStairsStepDownExtra: vec3([0.0; 3]),
        };
        let gravity = vec3([0.0, -GRAVITY, 0.0]);
        let scratch = self.world.scratch;
        for (Body { character, feet, walker }, controls) in self.bodies.iter_mut().zip(controls) {
            let velocity = vec3(walker.steer(*controls, self.settings.falls_when_grounded));
            let height = feet.y;
            // SAFETY: the character and its world are live, and on this thread only. A null filter lets all through.
            let ground = unsafe {
                JPH_CharacterVirtual_SetLinearVelocity(*character, &velocity);
                JPH_CharacterVirtual_ExtendedUpdate2(
                    *character,
                    DT,
                    &gravity,
                    &stairs,
                    null(),
                    null(),
                    null(),
                    null(),
                    scratch,
                );
                JPH_CharacterVirtual_GetPosition(*character, feet);
                JPH_CharacterBase_GetGroundState(character.cast())
            };
            walker.settle(feet.y - height, ground == JPH_GroundState_OnGround);
        }
    }

    fn feet(&self, body: usize) -> [f64; 3] {
        // Jolt lifts the shape by its padding.
        let JPH_Vec3 { x, y, z } = self.bodies[body].feet;
        [x, y + PADDING, z].map(f64::from)
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        // SAFETY: each was made in `new`, and is destroyed once, while the world is still there.
        self.bodies.iter().for_each(|body| unsafe { JPH_CharacterBase_Destroy(body.character.cast()) });
    }
}

/// The gap that Jolt keeps around the capsule, in metres.
const PADDING: f32 = 0.02;

/// Jolt's own defaults, but for the size, the slope limit and what is being tried.
fn describe(id: u32, capsule: &Shape, settings: Settings) -> JPH_CharacterVirtualSettings {
    let up = vec3([0.0, 1.0, 0.0]);
    JPH_CharacterVirtualSettings {
        base: JPH_CharacterBaseSettings {
            up,
            supportingVolume: JPH_Plane { normal: up, distance: -RADIUS },
            maxSlopeAngle: MAX_SLOPE,
            enhancedInternalEdgeRemoval: settings.mends_edges,
            shape: capsule.raw(),
        },
        ID: id,
        mass: 70.0,
        maxStrength: 100.0,
        shapeOffset: vec3([0.0, HEIGHT / 2.0, 0.0]),
        // Ignoring them saves up to a tenth, and lets bodies through the walls of real meshes.
        backFaceMode: JPH_BackFaceMode_CollideWithBackFaces,
        predictiveContactDistance: settings.look_ahead,
        maxCollisionIterations: 5,
        maxConstraintIterations: 15,
        minTimeRemaining: 1e-4,
        collisionTolerance: 1e-3,
        characterPadding: PADDING,
        maxNumHits: 256,
        hitReductionCosMaxAngle: 0.999,
        penetrationRecoverySpeed: 1.0,
        innerBodyShape: null(),
        innerBodyIDOverride: u32::MAX,
        innerBodyLayer: 0,
    }
}
