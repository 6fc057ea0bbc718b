//! What a box can run into.

use lockstride_engine::{Entity, World};

use crate::TileGrid;
use crate::mover::{BroadPhase, MoverStep, Near};
use crate::rect::{Bounds, Rect};

/// A game's tiles and movers during one step.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) world: &'a World,
    pub(super) tiles: &'a TileGrid,
    pub(super) broad_phase: &'a BroadPhase,
}

impl<'a> Scene<'a> {
    /// The movers are as the last `Phase::Level` left them.
    ///
    /// # Panics
    /// If the game lacks the kit `physics.tiles`, or no kit has called [`mover::setup`](crate::mover::setup).
    #[inline]
    pub fn of(world: &'a World) -> Self {
        Self { world, tiles: world.resource(), broad_phase: world.resource() }
    }

    /// False if [`Request::meets_one_way`](super::Request::meets_one_way) surely changes nothing.
    #[inline]
    pub fn has_one_ways(self) -> bool {
        self.tiles.one_ways.is_some() || self.tiles.shapes.is_some() || !self.broad_phase.all().is_empty()
    }

    /// Nothing for [`Entity::NONE`], or for one that is gone.
    #[inline]
    pub(super) fn mover(self, entity: Entity) -> Option<&'a MoverStep> {
        if entity == Entity::NONE {
            return None;
        }
        let (_, row) = self.world.locate(entity).ok()?;
        self.broad_phase.all().get(row)
    }

    /// Whether a box is in no tile, shape or mover that pushes.
    pub(super) fn is_free(self, rect: Rect) -> bool {
        !self.tiles.blocks(rect) && self.pushers_in(rect).next().is_none()
    }

    /// The movers that push and reach into a box.
    pub(super) fn pushers_in(self, rect: Rect) -> impl Iterator<Item = Rect> {
        let mut near = Near::new();
        self.broad_phase.near(Bounds::of(rect), &mut near);
        let movers = near.into_iter().map(move |row| &self.broad_phase.all()[row as usize]);
        movers.filter(move |mover| mover.pushes() && !rect.is_clear_of(mover.now)).map(|mover| mover.now)
    }
}
