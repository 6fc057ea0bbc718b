//! Hopping out of water, or out of any volume with a surface.

use glam::DVec3;
use lockstride_engine::{World, math};
use lockstride_physics::capsule::Mover;
use lockstride_physics::{Capsule, Geometry};

use crate::character::{CLAIMANT, CONTACT_NORMAL, HEIGHT, KIND, LOOK_YAW, MODE, MOVE_X, MOVE_Y, POSITION};
use crate::config::Config;
use crate::mode::{Entry, Modes, WALK};
use crate::steer::heading;
use crate::zone::Zones;

/// Feet this near to where they float are floating. In metres.
const BOBBING: f64 = 0.05;
/// How far above a rim a hop takes the feet, which gives them the time to get over it. In metres.
const CLEARANCE: f64 = 0.15;
/// The cosine of the widest angle from straight at a wall that counts as swimming against it.
const HEAD_ON: f64 = 0.5;

/// How deep feet are, if they float at the surface of their mode's volume.
pub(crate) fn floating_depth(world: &World, feet: [f64; 3], entry: &Entry) -> Option<f64> {
    entry.rates.has_surface.then_some(())?;
    world.resource::<Zones>().depth(feet, entry.volumes()).filter(|depth| *depth <= entry.mode.surface + BOBBING)
}

/// If a character floats and steers against a rim that is at most a step above the surface, the upward speed that gets
/// it on to that.
#[inline(never)]
pub(crate) fn on_to_rim(world: &World, row: usize) -> Option<f64> {
    let (table, modes) = (&world[KIND], world.resource::<Modes>());
    let (entry, feet) = (modes.entry(table[MODE][row]), table[POSITION][row]);
    (table[CLAIMANT][row] == 0 && !entry.is_driven_by_kit()).then_some(())?;
    let inward = -DVec3::from(table[CONTACT_NORMAL][row].map(f64::from)).with_y(0.0).try_normalize()?;
    let way = heading(table[MOVE_X][row], table[MOVE_Y][row], table[LOOK_YAW][row]).try_normalize()?;
    (way.x * inward.x + way.y * inward.z >= HEAD_ON).then_some(())?;

    // Up to just over the highest rim, in, and down on to it.
    let (config, geometry) = (world.resource::<Config>(), world.resource::<Geometry>());
    let capsule = Capsule { radius: config.radius, height: table[HEIGHT][row].into() };
    let cast = |from: DVec3, way: DVec3, reach| geometry.cast_capsule(capsule, from.into(), way.into(), reach);
    let highest = floating_depth(world, feet, entry)? + config.step_height + 1e-3;
    let rise = cast(feet.into(), DVec3::Y, highest).map_or(highest, |ceiling| ceiling.distance);
    let above = DVec3::from(feet) + DVec3::Y * rise;
    let reach = 2.0 * config.radius + rise * normal_lean(table[CONTACT_NORMAL][row]);
    let run = cast(above, inward, reach).map_or(reach, |wall| wall.distance);
    let top = cast(above + inward * run, DVec3::NEG_Y, rise)?;
    let is_rim = world.resource::<Mover>().is_walkable(top.normal) && top.point[1] <= feet[1] + highest;
    let speed = (2.0 * -modes.entry(WALK).rates.lift * (rise - top.distance + CLEARANCE)).sqrt();
    (is_rim && speed > 0.0).then_some(speed)
}

/// How far back a bank with this normal leans in a metre of its height, up to as far as one of 45 degrees.
fn normal_lean([x, y, z]: [f32; 3]) -> f64 {
    math::clamp(f64::from(y / (x * x + z * z).sqrt()), 0.0, 1.0)
}
