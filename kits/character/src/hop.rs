//! Hopping out of water, or out of any volume with a surface.

use glam::{DVec2, DVec3};
use lockstride_engine::{BUTTONS, World, math};
use lockstride_modes::{Modes, WALK};
use lockstride_physics_3d::{Frame, Geometry};

use crate::character::{CLAIMANT, CONTACT_NORMAL, HEIGHT, JUMP, KIND, LOOK_YAW, MODE, MOVE_X, MOVE_Y, POSITION};
use crate::figures::Figures;
use crate::heading::heading;

/// How far above a rim a hop takes the feet, which gives them the time to get over it. In metres.
const CLEARANCE: f64 = 0.15;
/// How far ahead a press of `jump` looks for a rim, in metres.
const LOOK_AHEAD: f64 = 1.0;
/// The cosine of the widest angle from straight at a wall that counts as swimming against it: 60 degrees.
const HEAD_ON: f64 = 0.5;

/// A character in water that steers somewhere.
pub(crate) struct Bather {
    pub(crate) row: usize,
    pub(crate) feet: [f64; 3],
    pub(crate) height: f32,
    /// The x and z of its move input.
    pub(crate) way: DVec2,
    /// The normal of what it ran into in the last step, or zero.
    pub(crate) contact: [f32; 3],
    /// Without that, only swimming against a rim counts.
    pub(crate) holds_jump: bool,
}

/// The upward speed that gets a floating character on to the rim that it is at, or that it `has_pressed` jump before.
pub(crate) fn swimmer_on_to_rim(world: &World, row: usize, has_pressed: bool) -> Option<f64> {
    let table = &world[KIND];
    let contact = table[CONTACT_NORMAL][row];
    if !has_pressed && contact == [0.0; 3] {
        return None;
    }
    let modes = world.resource::<Modes>();
    let mode = table[MODE][row];
    if table[CLAIMANT][row] != 0 || modes.rates(mode).is_driven_by_kit {
        return None;
    }
    let swimmer = Bather {
        row,
        feet: table[POSITION][row],
        height: table[HEIGHT][row],
        way: heading(table[MOVE_X][row], table[MOVE_Y][row], table[LOOK_YAW][row]),
        contact,
        holds_jump: table[BUTTONS][row] & JUMP != 0,
    };
    let stance = Figures::of(world).stance(row, swimmer.feet);
    swimmer.on_to_rim(world, modes.floating_depth(mode, world.resource(), &stance)?)
}

impl Bather {
    /// The upward speed that gets it on to the rim ahead, from a `depth`.
    ///
    /// A rim is at most a step above the surface. The capsule is cast up to just over that, in, and down on to it.
    #[cold]
    pub(crate) fn on_to_rim(&self, world: &World, depth: f64) -> Option<f64> {
        let figures = Figures::of(world);
        let size = figures.size(self.row);
        let mover = figures.mover(self.row, self.height);
        let geometry = mover.view(world.resource::<Geometry>());
        let capsule = size.capsule(self.height);
        let feet = DVec3::from(mover.frame().to_local(self.feet));
        let cast = |from: DVec3, way: DVec3, reach| geometry.cast_capsule(capsule, from.into(), way.into(), reach);
        let highest = depth + figures.config.step_height * size.step_scale() + 1e-3;
        let (inward, reach) = self.way_in(mover.frame(), highest)?;
        let reach = reach + 2.0 * size.radius;

        let rise = cast(feet, DVec3::Y, highest).map_or(highest, |ceiling| ceiling.distance);
        let above = feet + DVec3::Y * rise;
        let run = cast(above, inward, reach).map_or(reach, |wall| wall.distance);
        let top = cast(above + inward * run, DVec3::NEG_Y, rise)?;

        let is_rim = mover.is_walkable(top.normal) && top.point[1] <= feet.y + highest;
        let gravity = -world.resource::<Modes>().rates(WALK).lift;
        let speed = (2.0 * gravity * (rise - top.distance + CLEARANCE)).sqrt();
        (is_rim && speed > 0.0).then_some(speed)
    }

    /// The level way to the rim, and how far off its edge may be at a height.
    fn way_in(&self, frame: &Frame, height: f64) -> Option<(DVec3, f64)> {
        let way = DVec3::new(self.way.x, 0.0, self.way.y).try_normalize()?;
        let normal = DVec3::from(frame.normal_to_local(self.contact).map(f64::from));
        let Some(inward) = (-normal.with_y(0.0)).try_normalize() else { return Some((way, LOOK_AHEAD)) };
        let lean = math::clamp(normal.y / normal.with_y(0.0).length(), 0.0, 1.0);
        (way.dot(inward) > if self.holds_jump { 0.0 } else { HEAD_ON }).then_some((inward, height * lean))
    }
}
