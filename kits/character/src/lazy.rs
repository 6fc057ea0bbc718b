//! The lazy columns that a step reads. It writes them with [`Chunk::set`](lockstride_engine::Chunk::set), so that they wake
//! only in a game that uses them.

use glam::DVec3;
use lockstride_engine::Table;
use lockstride_physics_3d::Frame;
use lockstride_physics_3d::capsule::Body;

use crate::character::{AIR_JUMPS, GOAL_FRAME, HAS_HEADROOM, JUMP_RISE, LAYERED, MATERIAL, ROOT_MOTION, STAIR_SPEED};
use crate::layer::Layer;

/// Of the whole table. One that is dormant is empty here, and reads as zeros.
#[derive(Default)]
pub(crate) struct LazyColumns<'a> {
    layered: &'a [[f64; 4]],
    root_motion: &'a [[f64; 3]],
    material: &'a [u8],
    air_jumps: &'a [u8],
    jump_rise: &'a [[f32; 2]],
    goal_frame: &'a [[f64; 4]],
    has_headroom: &'a [u8],
    stair_speed: &'a [[f32; 2]],
}

impl<'a> LazyColumns<'a> {
    pub(crate) fn of(table: &'a Table, is_asleep: bool) -> Self {
        if is_asleep {
            return Self::default();
        }
        Self {
            layered: table.if_awake(LAYERED),
            root_motion: table.if_awake(ROOT_MOTION),
            material: table.if_awake(MATERIAL),
            air_jumps: table.if_awake(AIR_JUMPS),
            jump_rise: table.if_awake(JUMP_RISE),
            goal_frame: table.if_awake(GOAL_FRAME),
            has_headroom: table.if_awake(HAS_HEADROOM),
            stair_speed: table.if_awake(STAIR_SPEED),
        }
    }

    #[inline]
    pub(crate) fn may_have_layers(&self) -> bool {
        !(self.layered.is_empty() && self.root_motion.is_empty())
    }

    /// Whether a step of a body that stands on the default material has no need of any.
    pub(crate) fn are_idle(&self) -> bool {
        !self.may_have_layers()
            && self.material.is_empty()
            && self.jump_rise.is_empty()
            && self.has_headroom.is_empty()
            && self.goal_frame.is_empty()
            && self.stair_speed.is_empty()
    }

    /// Whether a step at rest would change none of a character's cells, and no turn is under way.
    pub(crate) fn are_settled(&self, row: usize) -> bool {
        [self.jump_rise(row), self.stair_speed(row)] == [[0.0; 2]; 2]
            && !self.has_headroom(row)
            && self.goal_frame(row).is_none()
    }

    #[inline]
    pub(crate) fn layer(&self, row: usize, frame: &Frame) -> Option<Layer> {
        if !self.may_have_layers() {
            return None;
        }
        let [x, y, z, overridden] = cell(self.layered, row);
        let velocity = DVec3::new(x, y, z) + DVec3::from(cell(self.root_motion, row));
        (velocity != DVec3::ZERO || overridden != 0.0)
            .then(|| Layer { velocity: frame.velocity_to_local(velocity.into()).into(), kept: 1.0 - overridden })
    }

    #[inline]
    pub(crate) fn material(&self, row: usize) -> u8 {
        cell(self.material, row)
    }

    /// The body of a row, with the material of its ground. A move that goes nowhere may not find that anew.
    #[inline]
    pub(crate) fn with_material(&self, mut body: Body, row: usize) -> Body {
        if let Some(ground) = &mut body.ground {
            ground.material = self.material(row);
        }
        body
    }

    #[inline]
    pub(crate) fn air_jumps(&self, row: usize) -> u8 {
        cell(self.air_jumps, row)
    }

    #[inline]
    pub(crate) fn jump_rise(&self, row: usize) -> [f32; 2] {
        cell(self.jump_rise, row)
    }

    /// That of one whose frame is still turning.
    #[inline]
    pub(crate) fn goal_frame(&self, row: usize) -> Option<Frame> {
        self.goal_frame.get(row).filter(|goal| **goal != [0.0; 4]).map(|goal| Frame::new(*goal))
    }

    #[inline]
    pub(crate) fn has_headroom(&self, row: usize) -> bool {
        cell(self.has_headroom, row) != 0
    }

    #[inline]
    pub(crate) fn stair_speed(&self, row: usize) -> [f32; 2] {
        cell(self.stair_speed, row)
    }
}

#[inline]
fn cell<T: Copy + Default>(column: &[T], row: usize) -> T {
    column.get(row).copied().unwrap_or_default()
}
