//! Moving a box until whole tiles stop it: along one axis, or along a line and then along what it hit.
//!
//! Only a column or row that the box newly enters can stop it, and those are tried in order. So no speed tunnels, and
//! there are no substeps. A hit sets the box flush with the grid line, and not at a rounded time of impact.

use std::hint::select_unpredictable;
use std::ops::Range;

use lockstride_engine::math::max;
use lockstride_engine::{Entity, StandardFloats};
use lockstride_levels::Tile;
use lockstride_spatial::layers::Layer;
use serde::Serialize;

use super::traversal::Crossings;
use super::{Fit, Footing, Limits, ShapeSolver, TileGrid, Windows, cell};
use crate::rect::{Rect, SKIN, X, Y};

/// What stops a box.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) fit: Fit,
    /// Whether one-way tiles and the tops of ladders hold it.
    pub(crate) meets_one_way: bool,
}

/// The end of a move that slides along what it hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Slide {
    /// The box's top-left corner.
    pub position: [f64; 2],
    /// Whether it was stopped in x.
    pub wall: bool,
    /// Whether it was stopped on its way down.
    pub floor: bool,
    /// Whether it was stopped on its way up.
    pub ceiling: bool,
    /// Whether what it met first was the lone corner of a whole tile, which counts as a floor or a ceiling.
    pub corner: bool,
    /// If it was stopped, the index among the game's materials of the floor or the ceiling, or else of the wall.
    pub material: Option<u8>,
    /// The collision layer of the same.
    #[serde(skip)]
    pub layer: Layer,
    /// A body that stopped it, or [`Entity::NONE`].
    #[serde(skip)]
    pub entity: Entity,
    /// Where its way bent.
    #[serde(skip)]
    pub(crate) elbow: [f64; 2],
}

impl TileGrid {
    /// Moves a box by `delta`. At each hit it loses that axis, and goes on with the rest of the move along the other.
    ///
    /// Solid tiles stop it, and so do one-way tiles and the tops of ladders from above. It never ends in a solid tile
    /// that it did not start in. A slope turns it as it does a body in the air with the default `maxSlope`. A number
    /// that is not finite moves nothing.
    pub fn move_box(&self, position: [f64; 2], size: [f64; 2], delta: [f64; 2]) -> Slide {
        let _floats = StandardFloats::enter();
        let start = Rect { min: position, size };
        self.with_surface(start, delta, self.trace_move(start, delta, &|_| {}))
    }

    /// The same with no `material` or `layer`. `trace` gets the end of each straight leg of the way.
    pub(super) fn trace_move(&self, start: Rect, delta: [f64; 2], trace: &dyn Fn([f64; 2])) -> Slide {
        let Rect { min: position, size } = start;
        if !super::sweep::is_sound(position, size, delta) {
            return Slide { position, elbow: position, ..Slide::default() };
        }
        let slide = self.sweep_and_slide(start, delta, Rules { fit: Fit::Exact, meets_one_way: true });
        let meets_shape = [[position, slide.elbow], [slide.elbow, slide.position]].into_iter().any(|[from, to]| {
            let leg = [X, Y].map(|axis| to[axis] - from[axis]);
            let from = Rect { min: from, size };
            self.first_shape(from, leg, 1.0, &[Tile::Solid, Tile::OneWay, Tile::Ladder]).is_some()
        });
        // The tile under a slope has a corner on its surface, which must not stop the box.
        let is_at_slope =
            slide.elbow != start.shifted(delta).min && self.touches_shape(Rect { min: slide.elbow, size });
        if meets_shape || is_at_slope {
            return self.move_among_shapes(start, delta, trace);
        }
        trace(slide.elbow);
        trace(slide.position);
        slide
    }

    /// Adds the `material` and the `layer` of what has stopped a move.
    pub(super) fn with_surface(&self, start: Rect, delta: [f64; 2], slide: Slide) -> Slide {
        if !(slide.wall || slide.floor || slide.ceiling) {
            return slide;
        }
        let (material, layer) = self.surface_of_stop(start, delta, &slide).unwrap_or_default();
        Slide { material: Some(material), layer, ..slide }
    }

    /// The material and the layer of what the box ends against. One that has slid off that touched it where its way
    /// bent, or met it first.
    fn surface_of_stop(&self, start: Rect, delta: [f64; 2], slide: &Slide) -> Option<(u8, Layer)> {
        if !self.has_materials() && self.stacks.ids.is_empty() {
            return None;
        }
        let met = |rect, delta| {
            let impact = self.first_impact(rect, delta, Fit::Skin, &[Tile::Solid])?;
            Some((impact.material, self.layer_met(impact.tile, rect, delta, &[Tile::Solid])))
        };
        let nudge = if slide.ceiling { [0.0, -1e-6] } else { [1e-6_f64.copysign(delta[X]), 0.0] };
        let touched = |min| match (Rect { min, ..start }) {
            rect if slide.floor => self.support(rect).map(|it| (it.material, self.layer_of(it.cell, it.trapezoid))),
            rect => met(rect, nudge),
        };
        touched(slide.position).or_else(|| touched(slide.elbow)).or_else(|| met(start, delta))
    }

    fn touches_shape(&self, rect: Rect) -> bool {
        let grown = Rect { min: rect.min.map(|side| side - 1e-6), size: rect.size.map(|side| side + 2e-6) };
        self.is_in_shape(grown, Tile::Solid)
    }

    fn move_among_shapes(&self, start: Rect, delta: [f64; 2], trace: &dyn Fn([f64; 2])) -> Slide {
        let limits = Limits { max_slope: Limits::slope_of(Limits::DEFAULT_DEGREES), step_height: 0.0 };
        // The solver's skin needs a box that is wider than it.
        let start = Rect { size: start.size.map(|side| max(side, 10.0 * SKIN)), ..start };
        let ([in_x, in_y], end) =
            ShapeSolver::run_traced(self, &|_, _| {}, Some(trace), start, limits, true, |solver| {
                solver.move_by(delta, Footing::Airborne, true)
            });
        let position = without_skin(end);
        trace(position);
        let floor = in_y.is_some() && delta[Y] > 0.0;
        let ceiling = in_y.is_some() && delta[Y] < 0.0;
        Slide { position, wall: in_x.is_some(), floor, ceiling, elbow: position, ..Slide::default() }
    }

    /// The axis that is left keeps to the first line of the move, so it ends just where it would have with no hit.
    pub(crate) fn sweep_and_slide(&self, start: Rect, delta: [f64; 2], rules: Rules) -> Slide {
        let end = [X, Y].map(|axis| start.min[axis] + delta[axis]);
        let mut crossings = Crossings::new(self, start, delta, rules.fit, true);
        while let Some(crossing) = crossings.next() {
            let [columns, rows] = [X, Y].map(|axis| crossing.kept(axis));
            let [new_columns, new_rows] = [X, Y].map(|axis| crossing.entered(axis));
            let is_floor = |columns: Range<i64>| self.stops(Y, [columns, new_rows.clone()], delta[Y] > 0.0, rules);
            let wall = self.solids.any([new_columns.clone(), rows]);
            let is_level = is_floor(columns);
            let corner = !wall && !is_level && is_floor(new_columns.clone());
            let mut stopped = [wall, is_level || corner];
            if stopped == [false; 2] {
                continue;
            }
            let mut rect = crossings.rect_at(crossing.t.next_down());
            for (axis, lines) in [(X, new_columns), (Y, new_rows)].into_iter().filter(|(axis, _)| stopped[*axis]) {
                rect.min[axis] =
                    rules.fit.against(if delta[axis] > 0.0 { lines.start } else { lines.end - 1 }, start, axis);
            }
            let elbow = rect.min;
            if let Some(axis) = stopped.iter().position(|is_stopped| !is_stopped) {
                let line = self.first_line(rect, axis, end[axis], rules);
                rect.min[axis] = line.map_or(end[axis], |line| rules.fit.against(line, start, axis));
                stopped[axis] = line.is_some();
            }
            let floor = stopped[Y] && delta[Y] > 0.0;
            let ceiling = stopped[Y] && delta[Y] < 0.0;
            return Slide { position: rect.min, wall: stopped[X], floor, ceiling, corner, elbow, ..Slide::default() };
        }
        Slide { position: end, elbow: end, ..Slide::default() }
    }

    /// Moves a body's corner to `target` on one axis, however far that is, and says whether a tile stopped it first.
    #[inline(always)]
    pub(crate) fn slide(&self, rect: &mut Rect, axis: usize, target: f64, meets_one_way: bool) -> bool {
        let start = rect.min[axis];
        let size = rect.size[axis];
        let rules = Rules { fit: Fit::Skin, meets_one_way };
        if (target - start).abs() > Windows::MAX_MOVE {
            let line = self.first_line(*rect, axis, target, rules);
            rect.min[axis] = line.map_or(target, |line| Fit::Skin.against(line, *rect, axis));
            return line.is_some();
        }
        // At most one line is new. Which way the body goes and whether it hits are hard to predict, so nothing branches.
        let is_forward = target > start;
        let from = Fit::Skin.along(*rect, axis);
        let across = Fit::Skin.along(*rect, 1 - axis);
        let line = cell(select_unpredictable(is_forward, target + size - SKIN, target));
        let cells = if axis == X { [line..line + 1, across] } else { [across, line..line + 1] };
        let is_hit = ((line >= from.end) | (line < from.start)) & self.stops(axis, cells, is_forward, rules);
        let stop = select_unpredictable(is_forward, max(line as f64 - size, from.start as f64), from.start as f64);
        rect.min[axis] = select_unpredictable(is_hit, stop, target);
        is_hit
    }

    /// The first new column or row on the way that stops the box.
    fn first_line(&self, rect: Rect, axis: usize, target: f64, rules: Rules) -> Option<i64> {
        let from = rules.fit.along(rect, axis);
        let to = rules.fit.along(rect.with(axis, target), axis);
        let across = rules.fit.along(rect, 1 - axis);
        let is_forward = target > rect.min[axis];
        let is_blocked = |line: &i64| {
            let cells = if axis == X { [*line..line + 1, across.clone()] } else { [across.clone(), *line..line + 1] };
            self.stops(axis, cells, is_forward, rules)
        };
        // One line beyond the level holds its side walls, and nothing further out can be met first.
        let level = self.extent(axis);
        let within = |start: i64, end: i64| start.max(level.start - 1)..end.min(level.end + 1);
        if is_forward {
            within(from.end, to.end).find(is_blocked)
        } else {
            within(to.start, from.start).rfind(is_blocked)
        }
    }

    #[inline(always)]
    fn stops(&self, axis: usize, cells: [Range<i64>; 2], is_forward: bool, rules: Rules) -> bool {
        let is_one_way = axis == Y && self.one_ways.as_ref().is_some_and(|one_ways| one_ways.any(cells.clone()));
        self.solids.any(cells) | (is_one_way & is_forward & rules.meets_one_way)
    }
}

/// A box has no skin, so its corner is set back from a cell that it is in by no more than that.
pub(super) fn without_skin(mut rect: Rect) -> [f64; 2] {
    for axis in [X, Y] {
        let line = Fit::Skin.along(rect, axis).end;
        if Fit::Exact.along(rect, axis).end > line {
            rect.min[axis] = Fit::Exact.against(line, rect.with(axis, rect.min[axis] - 2.0 * SKIN), axis);
        }
    }
    rect.min
}
