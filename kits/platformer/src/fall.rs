//! Falling out of the level.

use std::cell::OnceCell;

use lockstride_engine::math::max;
use lockstride_engine::{Chunk, Entity, World};
use lockstride_physics_2d::rect::Y;
use lockstride_physics_2d::{TileGrid, mover};
use lockstride_spatial::layers::{Ignores, Layer};

use crate::columns::{FELL, GROUNDED, IGNORES};
use crate::events::Fell;
use crate::gait::{FLOATS, Gait, VERTICAL};

/// How far under the level a head must be. From less, an air jump could bring it back. In tiles.
const DEPTH: f64 = 4.0;

/// Where the level ends.
pub(crate) struct Abyss {
    /// No body with a lesser y has fallen out.
    pub(crate) brink: f64,
    /// The same for the lowest mover, which may yet catch it.
    under_movers: OnceCell<f64>,
}

impl Abyss {
    pub(crate) fn of(grid: &TileGrid) -> Self {
        Self { brink: if grid.is_open() { f64::INFINITY } else { bottom(grid) + DEPTH }, under_movers: OnceCell::new() }
    }

    /// Sets or clears [`FELL`] for a body that is past the brink and lacks it, or has it and is not.
    #[cold]
    pub(crate) fn cross(&self, flags: &mut u32, y: f64, fall: f64, gait: &Gait, entity: Entity, chunk: &mut Chunk) {
        if y <= self.brink {
            *flags &= !(u32::from(y <= self.brink - DEPTH) * FELL);
            return;
        }
        // One that flies or swims is only going down.
        let is_afloat = gait.is(VERTICAL) && (gait.rates[0].gravity <= 0.0 || gait.is(FLOATS));
        let is_falling = fall > 0.0 && *flags & GROUNDED == 0 && !is_afloat;
        if is_falling && y > self.under_movers(chunk.world(), entity) {
            *flags |= FELL;
            chunk.emit(entity, Fell {});
        }
    }

    fn under_movers(&self, world: &World, body: Entity) -> f64 {
        let ignores = Ignores::from_bits(world.get(body, IGNORES).unwrap_or_default());
        let find = || lowest_mover(world, &ignores) + DEPTH;
        if ignores.is_empty() { *self.under_movers.get_or_init(find) } else { find() }
    }
}

/// The y at which a level ends.
pub(crate) fn bottom(grid: &TileGrid) -> f64 {
    f64::from(grid.origin()[Y]) + f64::from(grid.size()[Y])
}

fn lowest_mover(world: &World, ignores: &[Layer]) -> f64 {
    let table = &world[mover::KIND];
    let movers = table[mover::POSITION].iter().zip(&table[mover::LAYER]);
    let heeded = movers.filter(|(_, layer)| !ignores.contains(&Layer::from_bits(**layer)));
    heeded.map(|(corner, _)| corner[Y]).fold(f64::NEG_INFINITY, max)
}
