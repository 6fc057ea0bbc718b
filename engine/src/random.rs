use crate::{Entity, Name};

/// Counter-based random numbers: a pure function of the seed, the tick, a stream and an entity.
///
/// There is no generator to advance, so neither threads nor the order of rows can change a draw. Asking twice gives the
/// same number; for more of them, [`fork`](Self::fork).
#[derive(Clone, Copy, Debug)]
pub struct Random(pub(crate) u64);

impl Random {
    /// The numbers of one stream in one tick. Systems use [`World::random`](crate::World::random).
    pub fn new(seed: u64, tick: u64, stream: Name) -> Self {
        Self(0).fork(seed).fork(stream.0).fork(tick)
    }

    /// An independent set of numbers for each `index`.
    #[inline]
    #[must_use]
    pub fn fork(self, index: u64) -> Self {
        // The finaliser of SplitMix64.
        let z = (self.0 ^ index).wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ z >> 31)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(self, entity: Entity) -> f64 {
        (self.fork(entity.to_bits()).0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// 32 random bits. It uses only 32-bit arithmetic, so a loop over a column of handles vectorises well.
    #[inline(always)]
    pub fn bits(self, entity: Entity) -> u32 {
        let low = self.0 as u32;
        let high = (self.0 >> 32) as u32;
        // The key scales the generation, or else some pairs of handles would draw alike on every tick.
        let x = entity.index().wrapping_add(entity.generation().wrapping_mul(high | 1)).wrapping_add(low);
        let x = (x ^ x >> 16).wrapping_mul(0x21f0_aaad) ^ high;
        let x = (x ^ x >> 15).wrapping_mul(0x735a_2d97);
        x ^ x >> 15
    }
}
