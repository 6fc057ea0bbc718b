//! What a kit declares so that the replays of earlier releases still verify.

use super::Setup;
use crate::Column;

/// Earlier releases.
impl Setup<'_> {
    /// Says that a column of flags has had some bits only since a [`SIMULATION_VERSION`](crate::SIMULATION_VERSION). A
    /// replay from before is verified without them.
    pub fn flags_since(&mut self, version: u32, column: Column<u32>, bits: u32) {
        self.plan.program.later_flags.push((version, column, bits));
    }

    /// Says that a column has held negative numbers only since a [`SIMULATION_VERSION`](crate::SIMULATION_VERSION),
    /// and held 0 in their place until then. A replay from before is verified with 0 for them.
    pub fn negative_since(&mut self, version: u32, column: Column<f64>) {
        self.plan.program.later_negatives.push((version, column));
    }
}
