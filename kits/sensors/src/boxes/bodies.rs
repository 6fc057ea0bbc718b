//! Where each body senses from.

use lockstride_engine::Chunk;
use lockstride_physics_2d::rect::{X, Y};
use lockstride_platformer::{IGNORES, KIND, POSITION, sizes_in};
use lockstride_spatial::layers::Ignores;

/// The centre of the box of each body of a chunk.
#[inline(always)]
pub(super) fn centres<'a>(chunk: &Chunk<'a>) -> impl Iterator<Item = [f64; 2]> + use<'a> {
    let world = chunk.world();
    let boxes = world[KIND][POSITION][chunk.rows()].iter().zip(sizes_in(world, chunk.rows()));
    boxes.map(|(corner, size)| [corner[X] + size[X] / 2.0, corner[Y] + size[Y] / 2.0])
}

/// The layers that the bodies of a chunk pass through. It is empty while no body has any.
pub(super) struct Ignored<'a>(&'a [[u64; Ignores::MAX]]);

impl<'a> Ignored<'a> {
    pub(super) fn of(chunk: &Chunk<'a>) -> Self {
        Self(chunk.world()[KIND].if_awake(IGNORES).get(chunk.rows()).unwrap_or_default())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of one body, if it has any.
    #[inline(always)]
    pub(super) fn by(&self, index: usize) -> Option<Ignores> {
        match self.0.get(index) {
            Some(bits) if bits[0] != 0 => Some(Ignores::from_bits(*bits)),
            _ => None,
        }
    }
}
