//! A mover as the solver meets it.

use lockstride_engine::Entity;

use super::columns::{ONE_WAY, PUSHES};
use crate::rect::{Rect, X, Y};

/// A mover during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoverStep {
    pub(crate) entity: Entity,
    pub(crate) sort: u8,
    pub(crate) now: Rect,
    /// During the step before.
    pub(crate) before: Rect,
}

impl MoverStep {
    /// One that no body ever meets, to fill a lane with.
    pub(crate) const NOWHERE: Self = {
        let rect = Rect { min: [1e30; 2], size: [1.0; 2] };
        Self { entity: Entity::NONE, sort: ONE_WAY, now: rect, before: rect }
    };

    #[inline]
    pub(crate) fn delta(&self) -> [f64; 2] {
        [X, Y].map(|axis| self.now.min[axis] - self.before.min[axis])
    }

    #[inline]
    pub(crate) fn pushes(&self) -> bool {
        self.sort == PUSHES
    }

    #[inline]
    pub(crate) fn is_one_way(&self) -> bool {
        self.sort == ONE_WAY
    }
}
