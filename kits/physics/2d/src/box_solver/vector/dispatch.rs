//! Entering the vector path at the CPU's width.

use fearless_simd::{Simd, dispatch};
use lockstride_spatial::lanes;

use super::needs::Needs;
use super::solver::VectorSolver;
use super::strip::Strip;
use crate::box_solver::scene::Scene;
use crate::box_solver::settings::Settings;

/// A controller's step for many bodies, written once for every vector width.
pub trait VectorKernel {
    /// It must be `#[inline(always)]`, as must all that it calls, or it is compiled without the vector instructions.
    fn run<S: Simd>(&mut self, simd: S, solver: &mut VectorSolver<'_, S>);
}

impl Scene<'_> {
    /// Runs a kernel once for bodies of some sorts, at the widest width that the CPU has and the game allows. It does
    /// nothing if there is none, or if the [`Settings`] of every sort rule the vector path out.
    ///
    /// `indexes` has the sort of each of the bodies, as [`VectorSolver::begin`] will get them.
    #[inline]
    pub fn in_vectors(self, sorts: &[Settings], indexes: &[u8], kernel: &mut impl VectorKernel) {
        let Some(level) = lanes::level(self.world.simd()) else { return };
        let needs = Needs::of(sorts, indexes, self.tiles.shapes.is_some(), self.world.dt());
        if needs.has_suited {
            let mut strip = Strip::EMPTY;
            dispatch!(level, simd => kernel.run(simd, &mut VectorSolver::new(simd, self, sorts, needs, &mut strip)));
        }
    }
}
