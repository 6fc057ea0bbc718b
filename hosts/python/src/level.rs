//! The level as arrays.

use lockstride::World;
use lockstride::physics::{Geometry, TileGrid};
use lockstride_host_support::tiles;
use pyo3::prelude::*;

use crate::arrays::{Array, array};
use crate::convert::record;
use crate::error::{InvalidError, OrRaise};
use crate::game::Game;
use crate::query::Queries;

const MAX_WINDOW_CELLS: usize = 1 << 30;

#[pymethods]
impl Game {
    /// A copy of the 2D level as it is now, if the game has one.
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let copy = |grid: &TileGrid| (grid.origin(), grid.size(), tiles::cells(grid));
        let Some(([left, top], [width, height], cells)) = self.engine.lock()?.try_resource().map(copy) else {
            return Ok(None);
        };
        let cells = array(py, cells, &[height as usize, width as usize])?;
        record(py, "Tiles")?.call1(((left, top), (width, height), cells)).map(Some)
    }

    /// The slopes and other shapes of the 2D level, as trapezoids of 9 numbers: a tile's code, and x and y of 4
    /// corners.
    fn shapes<'py>(&self, py: Python<'py>) -> PyResult<Option<Array<'py, f64>>> {
        let Some(numbers) = self.engine.lock()?.try_resource().map(tiles::trapezoids) else { return Ok(None) };
        let shape = [numbers.len() / 9, 9];
        array(py, numbers, &shape).map(Some)
    }

    /// The codes of the cells round 2D points, as the kit `sensors` gives them to a body, with the GIL released.
    ///
    /// `size` is a window's width and height. For `centres` of the shape `(..., 2)` the answer is `(..., height,
    /// width)`.
    fn windows<'py>(&self, centres: &Bound<'py, PyAny>, size: [usize; 2]) -> PyResult<Array<'py, u8>> {
        let py = centres.py();
        let centres = Queries::<2>::read(py, &[("centres", centres, Some(2))], |_| Ok(()))?;
        let [width, height] = size;
        let cells = width.saturating_mul(height).saturating_mul(centres.all().len());
        if cells > MAX_WINDOW_CELLS {
            return Err(InvalidError::new_err(format!("these windows have more than {MAX_WINDOW_CELLS} cells")));
        }
        let mut codes = vec![0; cells];
        let locked = self.engine.lock()?;
        let world: &World = &locked;
        py.detach(|| lockstride::sensors::windows(world, centres.all(), size, &mut codes)).or_raise()?;
        drop(locked);
        array(py, codes, &[&centres.shape[..], &[height, width]].concat())
    }

    /// A copy of the 3D level with its pieces and platforms where they are now, if the game has one: `(triangles, 3,
    /// 3)`.
    fn triangles<'py>(&self, py: Python<'py>) -> PyResult<Option<Array<'py, f64>>> {
        let copy = |geometry: &Geometry| geometry.triangles().collect::<Vec<_>>();
        let Some(triangles) = self.engine.lock()?.try_resource().map(copy) else { return Ok(None) };
        let shape = [triangles.len(), 3, 3];
        array(py, triangles.into_flattened().into_flattened(), &shape).map(Some)
    }
}
