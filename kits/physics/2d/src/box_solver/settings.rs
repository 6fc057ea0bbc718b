//! The size of a box, and what it can walk on.

use crate::rect::{Rect, X};
use crate::tiles::{Heightfield, Limits, Windows};

/// What the solver needs to know of one sort of body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The width and height, in tiles, from 0.001 to 64. Past 5 on either side, it leaves the vector path.
    pub size: [f64; 2],
    /// Whether it moves along the straight line and slides along what it hits, and not in x and then in y.
    pub is_swept: bool,
    /// The highest joint that it steps up or down, in tiles. Too little snags on shapes that were drawn freehand. From 1
    /// on, whole tiles are steps too, and it leaves the vector path.
    pub step_height: f64,
    /// Its usual top speed in x, in tiles/s. Among shapes, a much faster body leaves the vector path.
    pub run_speed: f64,
    /// As rise over run.
    max_slope: f64,
}

impl Settings {
    /// For a box of this size that moves by axis and takes no steps. `max_slope` is the steepest ground, from 0 to 90
    /// degrees: a steeper slope is a wall to slide down.
    pub fn new(size: [f64; 2], max_slope: f64) -> Self {
        Self { size, is_swept: false, step_height: 0.0, run_speed: 0.0, max_slope: Limits::slope_of(max_slope) }
    }

    #[inline]
    pub(super) fn rect_at(&self, min: [f64; 2]) -> Rect {
        Rect { min, size: self.size }
    }

    #[inline]
    pub(super) fn steps_on_whole_tiles(&self) -> bool {
        self.step_height >= 1.0
    }

    #[inline]
    pub(super) fn suits_vectors(&self) -> bool {
        self.size.iter().all(|side| *side <= Windows::MAX_SIZE) && !self.steps_on_whole_tiles()
    }

    #[inline]
    pub(super) fn limits(&self) -> Limits {
        Limits { max_slope: self.max_slope, step_height: self.step_height }
    }

    #[inline]
    pub(super) fn heightfield(&self, dt: f64) -> Heightfield<f64> {
        Heightfield::new(self.size[X] + self.run_speed * dt, self.limits(), self.is_swept)
    }
}
