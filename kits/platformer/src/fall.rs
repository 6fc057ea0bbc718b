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
    /// A mover may yet catch one that is past it.
    lowest_movers: OnceCell<LowestMovers>,
}

/// The y of the lowest mover in a layer, for the layers that reach lowest. No body can ignore them all.
type LowestMovers = [(f64, Layer); Ignores::MAX + 1];

impl Abyss {
    pub(crate) fn of(grid: &TileGrid) -> Self {
        Self {
            brink: if grid.is_open() { f64::INFINITY } else { bottom(grid) + DEPTH },
            lowest_movers: OnceCell::new(),
        }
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
        let lowest = self.lowest_movers.get_or_init(|| lowest_movers(world));
        let heeded = lowest.iter().filter(|(_, layer)| !ignores.contains(layer));
        heeded.map(|(y, _)| *y).fold(f64::NEG_INFINITY, max) + DEPTH
    }
}

/// The y at which a level ends.
pub(crate) fn bottom(grid: &TileGrid) -> f64 {
    f64::from(grid.origin()[Y]) + f64::from(grid.size()[Y])
}

fn lowest_movers(world: &World) -> LowestMovers {
    let table = &world[mover::KIND];
    let mut lowest: LowestMovers = [(f64::NEG_INFINITY, Layer::NONE); _];
    let mut corners = table[mover::POSITION].iter();
    for run in table[mover::LAYER].chunk_by(|a, b| a == b) {
        let layer = Layer::from_bits(run[0]);
        let y = corners.by_ref().take(run.len()).map(|corner| corner[Y]).fold(f64::NEG_INFINITY, max);
        // It takes its layer's own place, or else that of the highest.
        let rival = lowest.iter_mut().reduce(|a, b| if a.1 != layer && (b.1 == layer || b.0 < a.0) { b } else { a });
        if let Some(rival) = rival.filter(|rival| y > rival.0) {
            *rival = (y, layer);
        }
    }
    lowest
}
