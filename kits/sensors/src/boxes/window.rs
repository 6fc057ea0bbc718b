//! Windows: a copy of a part of the level's overview, with the movers drawn over it.

use lockstride_engine::{Chunk, Error, StandardFloats, World};
use lockstride_physics_2d::rect::{FAR, Rect, X, Y};
use lockstride_physics_2d::{Overview, TileGrid};
use lockstride_spatial::layers::Ignores;

use super::bodies::{Ignored, centres};
use super::movers::Movers;
use crate::code::Code;

/// A mover must reach so far into a cell to show there, so that one on the grid fills only its own. In tiles.
const MARGIN: f64 = 1e-6;
/// The windows that are copied in one go.
const BATCH: usize = 128;

/// The [`Code`]s of the cells round each of some points, in a game with tiles. It needs no kit `sensors`.
///
/// `size` is the columns and rows of a window. `out` gets one window after another, each row by row, as
/// [`WINDOW`](crate::WINDOW) has them for a body that ignores no layer.
///
/// # Errors
/// [`Error::Invalid`] if there are no tiles, a side is 0, a centre is not within 10⁹ of zero, or `out` is not just
/// as long as the windows. Then nothing is written.
pub fn windows(world: &World, centres: &[[f64; 2]], size: [usize; 2], out: &mut [u8]) -> Result<(), Error> {
    let _floats = StandardFloats::enter();
    let refuse = |cause: String| Err(Error::Invalid(cause));
    let [width, height] = size;
    let Some(grid) = world.try_resource::<TileGrid>() else {
        return refuse("a window shows tiles, and this game does not have the kit `physics.tiles`".into());
    };
    if width == 0 || height == 0 {
        return refuse(format!("a window has at least 1 x 1 cells, not {width} x {height}"));
    }
    let cells = width.saturating_mul(height);
    if cells.checked_mul(centres.len()) != Some(out.len()) {
        return refuse(format!("{} windows of {width} x {height} do not make {} cells", centres.len(), out.len()));
    }
    if let Some(index) = centres.iter().position(|centre| !centre.iter().all(|number| number.abs() <= FAR as f64)) {
        return refuse(format!("centre {index} is not within {FAR} of zero"));
    }
    copy(grid.overview(), centres.iter().copied(), size, out);
    let movers = Movers::of(world);
    if movers.len() > 0 {
        for (centre, out) in centres.iter().zip(out.chunks_exact_mut(cells)) {
            Window::around(*centre, size).draw_movers(&movers, &Ignores::NONE, out);
        }
    }
    Ok(())
}

/// Fills those of a chunk's bodies.
pub(super) fn look(size: [usize; 2], chunk: &Chunk, out: &mut [u8]) {
    let grid = chunk.resource::<TileGrid>();
    copy(grid.overview(), centres(chunk), size, out);
    let movers = Movers::of(chunk);
    let ignored = Ignored::of(chunk);
    if movers.len() == 0 && ignored.is_empty() {
        return;
    }
    for (index, (centre, out)) in centres(chunk).zip(out.chunks_exact_mut(size[X] * size[Y])).enumerate() {
        let window = Window::around(centre, size);
        let ignores = ignored.by(index);
        if let Some(ignores) = &ignores {
            grid.ignoring(ignores).overview().copy(&[window.corner], size, out);
        }
        window.draw_movers(&movers, ignores.as_ref().unwrap_or(&Ignores::NONE), out);
    }
}

/// The tiles alone. Finding the corners and copying are two loops, so that each is short.
fn copy(overview: &Overview, mut centres: impl Iterator<Item = [f64; 2]>, size: [usize; 2], out: &mut [u8]) {
    let mut corners = [[0; 2]; BATCH];
    let cells = size[X].saturating_mul(size[Y]);
    for out in out.chunks_mut(cells.saturating_mul(BATCH)) {
        let corners = &mut corners[..out.len() / cells];
        for (corner, centre) in corners.iter_mut().zip(&mut centres) {
            *corner = Window::around(centre, size).corner;
        }
        overview.copy(corners, size, out);
    }
}

#[derive(Clone, Copy)]
struct Window {
    /// Its top-left cell.
    corner: [i64; 2],
    size: [usize; 2],
}

impl Window {
    #[inline(always)]
    fn around(centre: [f64; 2], size: [usize; 2]) -> Self {
        let [x, y] = Overview::cell_of(centre);
        Self { corner: [x - (size[X] / 2) as i64, y - (size[Y] / 2) as i64], size }
    }

    #[inline]
    fn draw_movers(self, movers: &Movers, ignores: &Ignores, out: &mut [u8]) {
        let region = Rect { min: self.corner.map(|line| line as f64), size: self.size.map(|side| side as f64) };
        movers.each_in(region, ignores, &mut |mover| self.draw(mover, out));
    }

    /// A mover hides neither a wall, nor what ends an episode.
    fn draw(self, mover: Rect, out: &mut [u8]) {
        let first = Overview::cell_of([X, Y].map(|axis| mover.min[axis] + MARGIN));
        let last = Overview::cell_of([X, Y].map(|axis| mover.min[axis] + mover.size[axis] - MARGIN));
        let place = |axis: usize, line: i64| (line - self.corner[axis]).clamp(0, self.size[axis] as i64) as usize;
        let [columns, rows] = [X, Y].map(|axis| place(axis, first[axis])..place(axis, last[axis] + 1));
        for row in rows {
            for code in &mut out[row * self.size[X]..][columns.clone()] {
                if ![Code::Solid as u8, Code::Hazard as u8, Code::Goal as u8].contains(code) {
                    *code = Code::Mover as u8;
                }
            }
        }
    }
}
