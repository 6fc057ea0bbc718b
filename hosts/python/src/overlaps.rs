//! Overlaps from arrays to arrays.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use lockstride::physics::{Capsule, Geometry, TileQuery, WorldQuery, check_query, platformer};
use lockstride::{Entity, World};
use pyo3::prelude::*;

use crate::arrays::{Array, Fields, array};
use crate::convert::record;
use crate::error::InvalidError;
use crate::game::Game;
use crate::query::{Names, Queries, Targets, read_options};

/// The most overlaps in one answer. A single box may have a million.
const MAX_OVERLAPS: usize = 1 << 24;

/// The overlaps of all the queries, end to end.
struct Found<'py, T> {
    count: Array<'py, i64>,
    query: Array<'py, i64>,
    overlaps: Vec<T>,
}

#[pymethods]
impl Game {
    /// Finds what 2D boxes overlap, on the game's threads and with the GIL released.
    ///
    /// `positions`, which are top-left corners, and `sizes` broadcast together. The options are those of `raycast`.
    #[pyo3(signature = (positions, sizes, *, classes = None, ignores = None, characters = false))]
    fn overlap_boxes<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        sizes: &Bound<'py, PyAny>,
        classes: Option<Names>,
        ignores: Option<Names>,
        characters: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = positions.py();
        let targets = Targets::read(self, classes, read_options(ignores, characters)?)?;
        let arguments = [("positions", positions, Some(2)), ("sizes", sizes, Some(2))];
        let boxes = Queries::read(py, &arguments, |&[x, y, w, h]| check_query(&[[x, y]], Some([w, h])))?;
        let found = self.find_all(py, &boxes, |world, &[x, y, w, h]| in_box(world, [x, y], [w, h], &targets))?;
        let fields = Fields { py, records: &found.overlaps, shape: &[found.overlaps.len()] };
        let cell = fields.vectors(|(cell, _)| *cell)?;
        let entity = fields.numbers(|(_, entity)| entity.to_bits())?;
        record(py, "BoxOverlaps")?.call1((found.count, found.query, cell, entity))
    }

    /// Finds what upright 3D capsules overlap, on the game's threads and with the GIL released.
    ///
    /// `feet`, `radius` and `height` broadcast together. The options are those of `raycast`.
    #[pyo3(signature = (feet, radius, height, *, ignores = None, characters = false))]
    fn overlap_capsules<'py>(
        &self,
        feet: &Bound<'py, PyAny>,
        radius: &Bound<'py, PyAny>,
        height: &Bound<'py, PyAny>,
        ignores: Option<Names>,
        characters: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = feet.py();
        self.require::<Geometry>("a 3D query needs the kit `physics.world`")?;
        let options = read_options(ignores, characters)?;
        let arguments = [("feet", feet, Some(3)), ("radius", radius, None), ("height", height, None)];
        let capsules = Queries::<5>::read(py, &arguments, |&[.., radius, height]| Capsule { radius, height }.check())?;
        let found = self.find_all(py, &capsules, |world, &[x, y, z, radius, height]| {
            let mut contacts = Vec::new();
            WorldQuery::new(world, options).overlap(Capsule { radius, height }, [x, y, z], &mut contacts);
            contacts
        })?;
        let contacts = Fields { py, records: &found.overlaps, shape: &[found.overlaps.len()] };
        record(py, "CapsuleOverlaps")?.call1((
            found.count,
            found.query,
            contacts.numbers(|contact| contact.depth)?,
            contacts.vectors(|contact| contact.point)?,
            contacts.vectors(|contact| contact.normal.map(f64::from))?,
            contacts.numbers(|contact| contact.entity.to_bits())?,
            contacts.numbers(|contact| contact.material)?,
        ))
    }
}

impl Game {
    fn find_all<'py, const N: usize, T: Clone + Send>(
        &self,
        py: Python<'py>,
        queries: &Queries<N>,
        find: impl Fn(&World, &[f64; N]) -> Vec<T> + Sync,
    ) -> PyResult<Found<'py, T>> {
        let total = AtomicUsize::new(0);
        let lists = queries.answer(py, self, |world, query| {
            let list = if total.load(Relaxed) > MAX_OVERLAPS { Vec::new() } else { find(world, query) };
            total.fetch_add(list.len(), Relaxed);
            list
        })?;
        let total = total.into_inner();
        if total > MAX_OVERLAPS {
            return Err(InvalidError::new_err(format!("there are more than {MAX_OVERLAPS} overlaps; ask for fewer")));
        }
        let owners = lists.iter().zip(0..).flat_map(|(list, index)| std::iter::repeat_n(index, list.len()));
        Ok(Found {
            count: array(py, lists.iter().map(|list| list.len() as i64).collect(), &queries.shape)?,
            query: array(py, owners.collect(), &[total])?,
            overlaps: lists.concat(),
        })
    }
}

/// Tiles, then bodies, then movers.
fn in_box(world: &World, position: [f64; 2], size: [f64; 2], targets: &Targets) -> Vec<([i64; 2], Entity)> {
    let query = TileQuery::new(world, &targets.options);
    let mut found =
        Vec::from_iter(query.grid().overlap(position, size, &targets.classes).map(|cell| (cell, Entity::NONE)));
    if targets.has_movers(world) {
        found.extend(platformer::overlap_with(world, position, size, targets.options).map(|entity| ([0; 2], entity)));
    } else {
        found.extend(query.bodies_in(position, size).map(|entity| ([0; 2], entity)));
    }
    found
}
