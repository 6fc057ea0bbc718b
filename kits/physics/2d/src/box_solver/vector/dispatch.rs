//! Entering the vector path at the CPU's width.

use fearless_simd::{Simd, dispatch};
use lockstride_spatial::lanes::{self, Wide};

use super::solver::VectorSolver;
use super::strip::{Batch, Strip};
use crate::box_solver::solver::{BoxSolver, HAS_ONE_COPY};
use crate::rect::{X, Y};
use crate::tiles::Windows;

/// A controller's step for many bodies, written once for every vector width.
pub trait VectorKernel {
    /// It must be `#[inline(always)]`, as must all that it calls, or it is compiled without the vector instructions.
    fn run<S: Simd>(&mut self, simd: S, solver: VectorSolver<'_, S>);
}

impl BoxSolver<'_> {
    /// Runs a kernel once, at the widest width that the CPU has and the game allows. It does nothing if there is none, or
    /// if the [`Settings`](crate::box_solver::Settings) rule the vector path out.
    #[inline]
    pub fn in_vectors(&self, kernel: &mut impl VectorKernel) {
        let Some(level) = lanes::level(self.scene.world.simd()).filter(|_| self.settings.suits_vectors()) else {
            return;
        };
        // Compiled apart, so that a level of whole tiles pays nothing for shapes.
        let has_shapes = self.scene.tiles.shapes.is_some();
        if !has_shapes && !HAS_ONE_COPY {
            dispatch!(level, simd => self.run(simd, kernel, None));
        } else {
            Batch::lend(
                &mut |batch| dispatch!(level, simd => self.run(simd, kernel, (has_shapes || !HAS_ONE_COPY).then_some(batch))),
            );
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, kernel: &mut impl VectorKernel, batch: Option<&mut Batch>) {
        let Self { scene, settings } = *self;
        let dt = scene.world.dt();
        let mut strip = Strip::EMPTY;
        let solver = VectorSolver {
            simd,
            scene,
            settings,
            heightfield: settings.heightfield(dt),
            size: [Wide::splat(simd, settings.size[X]), Wide::splat(simd, settings.size[Y])],
            dt: Wide::splat(simd, dt),
            fastest: Wide::splat(simd, Windows::MAX_MOVE / dt),
            strip: &mut strip,
            batch,
        };
        kernel.run(simd, solver);
    }
}
