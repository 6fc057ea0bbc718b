//! The movers near a body.

use lockstride_engine::World;
use lockstride_physics_2d::BodySearch;
use lockstride_physics_2d::mover::{KIND, LAYER, POSITION, SIZE};
use lockstride_physics_2d::rect::Rect;
use lockstride_platformer::overlap_with;
use lockstride_spatial::layers::{Ignores, Layer, QueryOptions};

/// Up to so many, a look at each costs less than asking the broad phase.
pub(super) const FEW: usize = 64;

/// A game's movers.
pub(super) struct Movers<'a> {
    world: &'a World,
    positions: &'a [[f64; 2]],
    sizes: &'a [[f64; 2]],
    /// It is empty while none has a layer.
    layers: &'a [u64],
}

impl<'a> Movers<'a> {
    /// They come with the platformer's kit, so a game of tiles alone has none.
    pub(super) fn of(world: &'a World) -> Self {
        match world.try_resource::<BodySearch>().and_then(|_| world.table(KIND).ok()) {
            Some(table) => {
                Self { world, positions: &table[POSITION], sizes: &table[SIZE], layers: table.if_awake(LAYER) }
            }
            None => Self { world, positions: &[], sizes: &[], layers: &[] },
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.positions.len()
    }

    /// Visits those that overlap a region, but for those in some layers.
    #[inline]
    pub(super) fn each_in(&self, region: Rect, ignores: &Ignores, visit: &mut dyn FnMut(Rect)) {
        if self.len() > FEW {
            return self.search(region, ignores, visit);
        }
        for row in 0..self.len() {
            if self.rect(row).overlaps(region)
                && self.layers.get(row).is_none_or(|layer| !ignores.contains(&Layer::from_bits(*layer)))
            {
                visit(self.rect(row));
            }
        }
    }

    fn search(&self, region: Rect, ignores: &Ignores, visit: &mut dyn FnMut(Rect)) {
        let mut options = QueryOptions::default();
        options.ignores = *ignores;
        for mover in overlap_with(self.world, region.min, region.size, options) {
            if let Ok((_, row)) = self.world.locate(mover) {
                visit(self.rect(row));
            }
        }
    }

    #[inline(always)]
    fn rect(&self, row: usize) -> Rect {
        Rect { min: self.positions[row], size: self.sizes[row] }
    }
}
