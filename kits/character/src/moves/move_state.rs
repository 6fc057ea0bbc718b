//! One row of the columns of [`state`](super::state).

use lockstride_engine::{Entity, query};
use lockstride_physics_3d::Frame;

use super::state::{ANCHOR, DIRECTION, HEADING, INTENT, LENGTH, RAIL, SPEED, STAGE, SURFACE, TIME};

query! {
    /// What a move keeps from one tick to the next.
    pub struct MoveState in MoveStates {
        /// [`STEADY`](super::state::STEADY), [`DONE`](super::state::DONE), or a number of the move's own.
        stage: u8 = STAGE,
        /// The seconds since it began. It is 0 in the first step.
        time: f64 = TIME,
        /// A piece or platform. The move ends if that is despawned.
        surface: Entity = SURFACE,
        /// A unit vector, which turns with the `surface`.
        direction: [f64; 3] = DIRECTION,
        /// A point, which moves with the `surface`.
        anchor: [f64; 3] = ANCHOR,
        /// [`LENGTH`].
        length: f64 = LENGTH,
        /// [`SPEED`].
        speed: f64 = SPEED,
        /// [`RAIL`].
        rail: u64 = RAIL,
        /// [`INTENT`].
        intent: [f32; 2] = INTENT,
        /// [`HEADING`].
        heading: [f32; 2] = HEADING,
    }
}

/// The columns have it on the world's axes, and an actor in its frame.
impl MoveState {
    #[inline]
    pub(super) fn to_local(self, frame: &Frame) -> Self {
        Self { direction: frame.velocity_to_local(self.direction), anchor: frame.to_local(self.anchor), ..self }
    }

    #[inline]
    pub(super) fn to_world(self, frame: &Frame) -> Self {
        Self { direction: frame.to_world(self.direction), anchor: frame.to_world(self.anchor), ..self }
    }
}
