use lockstride_engine::Entity;

use crate::rect::{Bounds, Rect, X, Y};

/// A mover during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mover {
    pub(crate) entity: Entity,
    pub(crate) now: Rect,
    /// During the step before.
    pub(crate) before: Rect,
}

impl Mover {
    #[inline]
    pub(crate) fn delta(&self) -> [f64; 2] {
        [X, Y].map(|axis| self.now.min[axis] - self.before.min[axis])
    }
}

/// This step's movers, in row order. It is made anew in every step, so it is no state.
pub(crate) struct Traffic {
    movers: Vec<Mover>,
    bounds: Bounds,
}

impl Default for Traffic {
    fn default() -> Self {
        Self { movers: Vec::new(), bounds: Bounds::EMPTY }
    }
}

impl Traffic {
    pub(super) fn clear(&mut self) {
        self.movers.clear();
        self.bounds = Bounds::EMPTY;
    }

    pub(super) fn push(&mut self, mover: Mover) {
        self.bounds = self.bounds.including(mover.before).including(mover.now);
        self.movers.push(mover);
    }

    pub(crate) fn all(&self) -> &[Mover] {
        &self.movers
    }

    /// The region outside which nothing meets a mover in this step.
    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(crate) fn find(&self, entity: Entity) -> Option<&Mover> {
        self.movers.iter().find(|mover| mover.entity == entity)
    }
}
