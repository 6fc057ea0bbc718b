//! A union of bit sets that a set can be taken out of again.

/// How many of the sets have each bit.
#[derive(Debug)]
pub(super) struct Tally([u32; 64]);

impl Default for Tally {
    fn default() -> Self {
        Self([0; 64])
    }
}

impl Tally {
    /// Counts a set in for a `change` of 1, and out for -1.
    pub(super) fn count(&mut self, mut bits: u64, change: i32) {
        while bits != 0 {
            let count = &mut self.0[bits.trailing_zeros() as usize];
            *count = count.strict_add_signed(change);
            bits &= bits - 1;
        }
    }

    /// The bits that at least so many sets have.
    pub(super) fn at_least(&self, sets: u32) -> u64 {
        self.0.iter().rfold(0, |bits, count| bits << 1 | u64::from(*count >= sets))
    }
}
