//! Ray casts from arrays to arrays.

use std::array::from_fn;

use lockstride::physics::{Geometry, TileQuery, WorldQuery, check_query, platformer};
use lockstride::{Entity, Error, World};
use pyo3::prelude::*;

use crate::arrays::Fields;
use crate::convert::record;
use crate::error::InvalidError;
use crate::game::Game;
use crate::query::{Names, Queries, Targets, read_options};

struct Ray<const D: usize> {
    origin: [f64; D],
    direction: [f64; D],
    reach: f64,
}

#[derive(Clone, Copy)]
struct RayHit<const D: usize> {
    is_hit: bool,
    distance: f64,
    point: [f64; D],
    normal: [f64; D],
    entity: Entity,
    material: u8,
}

impl<const D: usize> Default for RayHit<D> {
    fn default() -> Self {
        Self { is_hit: false, distance: 0.0, point: [0.0; D], normal: [0.0; D], entity: Entity::NONE, material: 0 }
    }
}

impl<const D: usize> Ray<D> {
    fn new(numbers: &[f64]) -> Self {
        Self { origin: from_fn(|i| numbers[i]), direction: from_fn(|i| numbers[D + i]), reach: numbers[2 * D] }
    }

    fn check(&self) -> Result<(), Error> {
        if !self.squared_length().is_normal() {
            Err(Error::Invalid(format!("{:?} is no direction", self.direction)))
        } else if self.reach < 0.0 {
            Err(Error::Invalid(format!("the distance must not be negative, and is {}", self.reach)))
        } else {
            Ok(())
        }
    }

    fn squared_length(&self) -> f64 {
        self.direction.iter().map(|part| part * part).sum()
    }

    /// From its origin to its end.
    fn delta(&self) -> [f64; D] {
        let length = self.squared_length().sqrt();
        self.direction.map(|part| part / length * self.reach)
    }

    fn miss(&self) -> RayHit<D> {
        let delta = self.delta();
        RayHit { distance: self.reach, point: from_fn(|i| self.origin[i] + delta[i]), ..RayHit::default() }
    }
}

#[pymethods]
impl Game {
    /// Casts rays on the game's threads, with the GIL released: 2D ones if the last axis is 2, and 3D ones if it is 3.
    ///
    /// `origins`, `directions` and `distance` broadcast together. A direction may have any length but zero. A ray
    /// passes through the layers in `ignores`, and through bodies unless `characters` is set. A 2D ray meets the tiles
    /// of `classes`, which are `"solid"` by default, and movers count as solid.
    #[pyo3(signature = (origins, directions, distance, *, classes = None, ignores = None, characters = false))]
    fn raycast<'py>(
        &self,
        origins: &Bound<'py, PyAny>,
        directions: &Bound<'py, PyAny>,
        distance: &Bound<'py, PyAny>,
        classes: Option<Names>,
        ignores: Option<Names>,
        characters: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = origins.py();
        let options = read_options(ignores, characters)?;
        let shape: Vec<usize> = py.import("numpy")?.call_method1("shape", (origins,))?.extract()?;
        let width = shape.last().copied();
        let arguments = [("origins", origins, width), ("directions", directions, width), ("distance", distance, None)];
        match width {
            Some(2) => {
                let targets = Targets::read(self, classes, options)?;
                let rays = Queries::<5>::read(py, &arguments, |numbers| {
                    let ray = Ray::new(numbers);
                    ray.check().and_then(|()| check_query(&[ray.origin, ray.delta()], None))
                })?;
                let hits = rays.answer(py, self, |world, numbers| cast_2d(world, &Ray::new(numbers), &targets))?;
                to_arrays(&Fields { py, records: &hits, shape: &rays.shape })
            }
            Some(3) if classes.is_some() => Err(InvalidError::new_err("`classes` are for 2D rays")),
            Some(3) => {
                self.require::<Geometry>("a 3D query needs the kit `physics.world`")?;
                let rays = Queries::<7>::read(py, &arguments, |numbers| Ray::<3>::new(numbers).check())?;
                let cast =
                    |world: &World, numbers: &[f64; 7]| cast_3d(WorldQuery::new(world, options), &Ray::new(numbers));
                let hits = rays.answer(py, self, cast)?;
                to_arrays(&Fields { py, records: &hits, shape: &rays.shape })
            }
            _ => Err(InvalidError::new_err(format!("`origins`: expected a last axis of 2 or 3, found {shape:?}"))),
        }
    }
}

fn cast_2d(world: &World, ray: &Ray<2>, targets: &Targets) -> RayHit<2> {
    let delta = ray.delta();
    let hit_at = |t: f64, point, normal, entity, material| RayHit {
        is_hit: true,
        distance: t * ray.reach,
        point,
        normal,
        entity,
        material,
    };
    let first = TileQuery::new(world, &targets.options).raycast(ray.origin, delta, &targets.classes);
    let mut movers_only = targets.options;
    movers_only.characters = false;
    let mover = targets.has_movers(world).then(|| platformer::raycast_with(world, ray.origin, delta, movers_only));
    match (first, mover.flatten().filter(|mover| first.is_none_or(|first| mover.t < first.t))) {
        (_, Some(hit)) => hit_at(hit.t, hit.position, hit.normal, hit.entity, hit.material),
        (Some(hit), None) => hit_at(hit.t, hit.position, hit.normal, hit.entity, hit.material),
        (None, None) => ray.miss(),
    }
}

fn cast_3d(query: WorldQuery, ray: &Ray<3>) -> RayHit<3> {
    let Some(hit) = query.raycast(ray.origin, ray.direction, ray.reach) else { return ray.miss() };
    let normal = hit.normal.map(f64::from);
    RayHit {
        is_hit: true,
        distance: hit.distance,
        point: hit.point,
        normal,
        entity: hit.entity,
        material: hit.material,
    }
}

fn to_arrays<'py, const D: usize>(hits: &Fields<'_, 'py, RayHit<D>>) -> PyResult<Bound<'py, PyAny>> {
    record(hits.py, "RayHits")?.call1((
        hits.numbers(|hit| hit.is_hit)?,
        hits.numbers(|hit| hit.distance)?,
        hits.vectors(|hit| hit.point)?,
        hits.vectors(|hit| hit.normal)?,
        hits.numbers(|hit| hit.entity.to_bits())?,
        hits.numbers(|hit| hit.material)?,
    ))
}
