//! Ladders: taking hold of one, climbing it, and getting through the hole that it goes through.

use lockstride_engine::math::{clamp, max, min};
use lockstride_levels::Tile;

use super::body::Body;
use super::collide::Scene;
use super::heap::HEAP;
use super::steer::Motion;
use super::{CLIMBING, MOVE_DOWN, MOVE_UP, Tuning};
use crate::TileGrid;
use crate::rect::{Rect, SKIN, X, Y};
use crate::tiles::{Fit, cell};

/// How wide a part of a body's middle feels for a ladder's shape, in tiles. That may be a rope with no width at all.
const GRIP: f64 = 0.5;
/// The longest step down off a ladder's top, in tiles. It passes every ledge, so it must not get as far as the next.
const FIRST_STRIDE: f64 = 0.99;

/// One step on a ladder.
#[derive(Clone, Copy)]
pub(super) struct Climb {
    pub(super) velocity: [f64; 2],
    /// The x that it is eased to first, to get in line with a hole.
    pub(super) sidestep: Option<f64>,
    /// False where the ladder leads down through its own top, or past a plank.
    pub(super) has_ledges: bool,
}

impl Body {
    /// The step on a ladder, if the body is on one. It can jump from there as from the ground.
    #[inline(always)]
    pub(super) fn climb(
        &self,
        tuning: &Tuning,
        dt: f64,
        rect: Rect,
        scene: Scene,
        motion: &mut Motion<f64>,
    ) -> Option<Climb> {
        let is_cued = (self.flags & CLIMBING != 0) | (self.buttons & (MOVE_UP | MOVE_DOWN) != 0);
        if is_cued { self.try_climb(tuning, dt, rect, scene, motion) } else { None }
    }

    /// It takes hold when it steers along a ladder behind its middle, or down on to one under its feet.
    #[inline(never)]
    fn try_climb(&self, tuning: &Tuning, dt: f64, rect: Rect, scene: Scene, motion: &mut Motion<f64>) -> Option<Climb> {
        // A jump off the ladder, a spring and a knock all carry it away.
        let [vx, vy] = self.velocity;
        if vy < -tuning.climb_speed || vx.abs() > max(tuning.run_speed, tuning.climb_speed) + SKIN {
            return None;
        }
        let was_climbing = self.flags & CLIMBING != 0;
        if was_climbing {
            // Or it would hop off the top.
            motion.velocity[Y] = max(vy, 0.0);
        }
        let across = f64::from(i8::from(self.move_x > 0.0) - i8::from(self.move_x < 0.0));
        let down = f64::from(i8::from(self.buttons & MOVE_DOWN != 0) - i8::from(self.buttons & MOVE_UP != 0));
        let steps_off = motion.grounded && down > 0.0;
        let holds = if steps_off {
            is_under(scene.tiles, rect)
        } else {
            (was_climbing || down != 0.0) && is_behind(scene.tiles, rect)
        };
        holds.then_some(())?;
        motion.grounded = true;

        let speed = if steps_off { min(tuning.climb_speed, FIRST_STRIDE / dt) } else { tuning.climb_speed };
        let stride = speed * dt;
        let line = if across == 0.0 && down != 0.0 { line_of_hole(scene, rect, down, stride) } else { None };
        Some(Climb {
            velocity: [across * speed, down * speed],
            sidestep: line.map(|x| clamp(x, rect.min[X] - stride, rect.min[X] + stride)),
            has_ledges: !(steps_off || down > 0.0 && leads_down(scene.tiles, rect, stride)),
        })
    }
}

/// If something is in a climber's way, the nearest x at which the ladder leads past that.
fn line_of_hole(scene: Scene, rect: Rect, down: f64, stride: f64) -> Option<f64> {
    // Its middle is on the ladder, so it is never further out of line. Looking as far ahead, it gets there in time.
    let reach = (rect.size[X] + GRIP) / 2.0;
    [reach + stride, stride].into_iter().find_map(|ahead| {
        let end = rect.shifted([0.0, down * ahead]);
        let passed =
            Rect { min: [rect.min[X], min(rect.min[Y], end.min[Y])], size: [rect.size[X], rect.size[Y] + ahead] };
        (!scene.is_free(passed)).then_some(())?;

        let cells = Fit::Skin.cells(passed);
        let columns = cells[X].clone().map(|column| [column as f64, (column + 1) as f64]);
        let shapes = scene.tiles.shapes_among(cells, &[Tile::Solid]).map(|(_, shape)| [shape.left, shape.right]);
        let pushers = scene.pushers_in(passed).take(HEAP).map(|pusher| [pusher.min[X], pusher.max(X)]);
        let places = columns.chain(shapes).chain(pushers).flat_map(|[left, right]| [left - rect.size[X], right]);
        let distance = |x: &f64| (x - rect.min[X]).abs();
        // Where a ladder ends at the rim of a pit, nobody is eased over that.
        let leads_on = |x: f64| {
            if down > 0.0 { is_under(scene.tiles, end.with(X, x)) } else { is_behind(scene.tiles, rect.with(X, x)) }
        };
        places
            .filter(|x| distance(x) <= reach && leads_on(*x) && scene.is_free(passed.with(X, *x)))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    })
}

/// Whether the ladder goes on under a body's feet for all of a stride.
fn leads_down(tiles: &TileGrid, rect: Rect, stride: f64) -> bool {
    let mut depths = (1..=stride as u64 + 1).map(|tiles| min(tiles as f64, stride));
    depths.all(|depth| is_under(tiles, rect.shifted([0.0, depth])))
}

fn is_behind(tiles: &TileGrid, rect: Rect) -> bool {
    Fit::Skin.along(rect, Y).any(|row| tiles.at([middle_column(rect), row]) == Tile::Ladder)
        || tiles.is_in_shape(spine(rect), Tile::Ladder)
}

/// Whether there is a ladder just under a body's feet.
fn is_under(tiles: &TileGrid, rect: Rect) -> bool {
    const DEPTH: f64 = 1e-6;
    let spine = spine(rect);
    let sole = Rect { min: [spine.min[X], rect.max(Y)], size: [spine.size[X], DEPTH] };
    tiles.at([middle_column(rect), cell(rect.max(Y) + DEPTH)]) == Tile::Ladder || tiles.is_in_shape(sole, Tile::Ladder)
}

fn middle_column(rect: Rect) -> i64 {
    cell(rect.min[X] + rect.size[X] / 2.0)
}

fn spine(rect: Rect) -> Rect {
    let grip = min(GRIP, rect.size[X]);
    Rect { min: [rect.min[X] + (rect.size[X] - grip) / 2.0, rect.min[Y]], size: [grip, rect.size[Y]] }
}
