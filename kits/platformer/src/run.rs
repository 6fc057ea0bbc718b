//! A run of bodies, and what both paths do with each after its move.

use std::ops::Range;

use lockstride_engine::{Chunk, Entity};
use lockstride_physics_2d::box_solver::{BoxSolver, Scene};
use lockstride_spatial::layers::Ignores;

use crate::cast::Cast;
use crate::columns::{Bodies, CLIMBING, Extra, Extras, GROUNDED, HANGING};
use crate::scalar::Controller;
use crate::surface;

pub(crate) struct Run<'a, 'w> {
    /// For a body that has the cast's shared profile, and ignores nothing.
    pub(crate) controller: &'a Controller<'a>,
    pub(crate) cast: Cast<'a>,
    pub(crate) bodies: Bodies<'a>,
    /// They are not used if the bodies are plain, and may be empty then.
    pub(crate) extras: Extras<'a>,
    pub(crate) entities: &'a [Entity],
    /// The collision layers that each passes through. It may be empty if none has any.
    pub(crate) ignores: &'a [[u64; Ignores::MAX]],
    /// Whether each has any, and as long as those.
    pub(crate) marks: &'a [bool],
    pub(crate) chunk: &'a mut Chunk<'w>,
}

impl<'a> Run<'a, '_> {
    /// All that one can run into.
    #[inline(always)]
    fn scene(&self, row: usize) -> Scene<'a> {
        let scene = self.controller.scene;
        if self.marks.get(row) == Some(&true) { scene.ignoring(&self.ignores[row]) } else { scene }
    }

    /// The lists of a strip, or nothing if none of its bodies has one.
    #[inline(always)]
    pub(crate) fn ignores_in(&self, rows: Range<usize>) -> &'a [[u64; Ignores::MAX]] {
        // With no early exit, that is vector code.
        let has_any =
            self.marks.get(rows.clone()).is_some_and(|marks| marks.iter().fold(false, |any, mark| any | mark));
        if has_any { &self.ignores[rows] } else { &[] }
    }

    /// The [scalar step](Controller::step) of one.
    #[inline(never)]
    pub(crate) fn step(&mut self, row: usize, is_clear: bool) -> f64 {
        let has_extras = self.controller.orders.is_some();
        let mut body = self.bodies.get(row);
        let mut extra = if has_extras { self.extras.get(row) } else { Extra::default() };
        let controller = Controller { scene: self.scene(row), profile: self.cast.profile(row), ..*self.controller };
        let fall = controller.step(&mut body, &mut extra, row, self.entities[row], is_clear, self.chunk);
        self.bodies.set(row, body);
        if has_extras {
            self.extras.set(row, extra);
        }
        fall
    }

    /// Finds what one has come to stand on. `fall` is its speed in y before anything stopped it.
    #[inline(never)]
    pub(crate) fn tread(&mut self, row: usize, fall: f64) {
        let Some(orders) = self.controller.orders else { return };
        let solver = BoxSolver::new(self.scene(row), self.cast.profile(row).solver(self.bodies.flags[row]));
        self.extras.material[row] =
            surface::tread(&mut self.bodies, row, fall, orders.gait(row), orders.materials, &solver);
    }

    /// Keeps what the next step needs of this one.
    #[inline(always)]
    pub(crate) fn remember(&mut self, rows: Range<usize>) {
        let mut bodies = self.bodies.slice(rows.clone());
        let Some(orders) = self.controller.orders else { return bodies.remember_input(&[]) };
        bodies.remember_input(orders.move_y.get(rows.clone()).unwrap_or_default());
        let extras = self.extras.slice(rows);
        if !extras.have_jumps() {
            return;
        }
        for ((flags, air_jumps), wall_lock) in bodies.flags.iter().zip(extras.air_jumps).zip(extras.wall_lock) {
            let is_loose = flags & (GROUNDED | CLIMBING | HANGING) == 0;
            *air_jumps = if is_loose { *air_jumps } else { 0 };
            *wall_lock = if is_loose { wall_lock.saturating_sub(1) } else { 0 };
        }
    }
}
