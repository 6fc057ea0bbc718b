//! What a box can run into.

use lockstride_engine::{Entity, World};
use lockstride_spatial::layers::Ignores;

use crate::TileGrid;
use crate::mover::{BroadPhase, MoverStep, Near};
use crate::rect::{Bounds, Rect};

/// A game's tiles and movers during one step.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) world: &'a World,
    pub(super) tiles: &'a TileGrid,
    pub(super) broad_phase: &'a BroadPhase,
    /// The layers whose movers are left out. `tiles` lacks them already.
    ignores: Option<&'a [u64; Ignores::MAX]>,
}

impl<'a> Scene<'a> {
    /// The movers are as the last `Phase::Level` left them.
    ///
    /// # Panics
    /// If the game lacks the kit `physics.tiles`, or no kit has called [`mover::setup`](crate::mover::setup).
    #[inline]
    pub fn of(world: &'a World) -> Self {
        Self { world, tiles: world.resource(), broad_phase: world.resource(), ignores: None }
    }

    /// The game's scene without some collision layers, which are given [as a column holds them](Ignores::to_bits).
    #[must_use]
    pub fn ignoring(self, ignores: &'a [u64; Ignores::MAX]) -> Self {
        let level: &TileGrid = if self.ignores.is_some() { self.world.resource() } else { self.tiles };
        Self { tiles: level.ignoring_bits(ignores), ignores: Some(ignores), ..self }
    }

    /// Nothing for [`Entity::NONE`], or for one that is gone or ignored.
    #[inline]
    pub(super) fn mover(self, entity: Entity) -> Option<&'a MoverStep> {
        if entity == Entity::NONE {
            return None;
        }
        let (_, row) = self.world.locate(entity).ok()?;
        self.broad_phase.all().get(row).filter(|_| self.heeds(row as u32))
    }

    /// Whether the mover in a row counts.
    #[inline]
    pub(super) fn heeds(self, row: u32) -> bool {
        self.ignores.is_none_or(|ignores| !self.broad_phase.is_in(row, ignores))
    }

    /// The movers that count, of those that passed through a region in this step or close by it.
    #[inline(always)]
    pub(super) fn near(self, region: Bounds, near: &mut Near) {
        self.broad_phase.near(region, near);
        if self.ignores.is_some() {
            self.drop_ignored(near);
        }
    }

    #[cold]
    fn drop_ignored(self, near: &mut Near) {
        near.retain(|row| self.heeds(*row));
    }

    /// Whether a box is in no tile, shape or mover that pushes.
    pub(super) fn is_free(self, rect: Rect) -> bool {
        !self.tiles.blocks(rect) && self.pushers_in(rect).next().is_none()
    }

    /// The movers that push and reach into a box.
    pub(super) fn pushers_in(self, rect: Rect) -> impl Iterator<Item = &'a MoverStep> {
        let mut near = Near::new();
        self.near(Bounds::of(rect), &mut near);
        let movers = near.into_iter().map(move |row| &self.broad_phase.all()[row as usize]);
        movers.filter(move |mover| mover.pushes() && !rect.is_clear_of(mover.now))
    }
}
