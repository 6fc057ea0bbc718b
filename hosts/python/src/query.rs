//! What the queries from arrays to arrays share: their arguments, their options, and the threads that they run on.

use std::any::Any;

use lockstride::levels::Tile;
use lockstride::physics::TileGrid;
use lockstride::spatial::layers::QueryOptions;
use lockstride::{Error, Value, World};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::helpers;
use crate::error::{InvalidError, OrRaise};
use crate::game::Game;
use crate::patience::in_turns;

/// The queries between two looks at the clock.
const BLOCK: usize = 4096;

/// An argument's name, its values, and the length of their last axis unless they are single numbers.
pub(crate) type Argument<'a, 'py> = (&'a str, &'a Bound<'py, PyAny>, Option<usize>);

/// Queries of `N` numbers each.
pub(crate) struct Queries<const N: usize> {
    pub(crate) shape: Vec<usize>,
    /// A copy, which no other thread can change once the GIL is released.
    numbers: Vec<f64>,
}

impl<const N: usize> Queries<N> {
    /// Broadcasts the arguments together, and checks each query.
    pub(crate) fn read(
        py: Python,
        arguments: &[Argument],
        check: impl Fn(&[f64; N]) -> Result<(), Error>,
    ) -> PyResult<Self> {
        let table = helpers(py)?.call_method1("to_queries", PyTuple::new(py, arguments.iter().copied())?)?;
        let (shape, numbers): (_, Bound<PyArray1<f64>>) = table.extract()?;
        let queries = Self { shape, numbers: numbers.to_vec()? };
        for (index, query) in queries.all().iter().enumerate() {
            check(query).map_err(|error| InvalidError::new_err(format!("the query at index {index}: {error}")))?;
        }
        Ok(queries)
    }

    pub(crate) fn all(&self) -> &[[f64; N]] {
        self.numbers.as_chunks().0
    }

    /// Answers them all on a game's threads, with the GIL released.
    pub(crate) fn answer<A: Clone + Default + Send>(
        &self,
        py: Python,
        game: &Game,
        answer: impl Fn(&World, &[f64; N]) -> A + Sync,
    ) -> PyResult<Vec<A>> {
        let mut answers = vec![A::default(); self.all().len()];
        let mut blocks = self.all().chunks(BLOCK).zip(answers.chunks_mut(BLOCK));
        in_turns(py, |turn| {
            let mut locked = game.engine.lock()?;
            let game: &mut lockstride::Game = &mut locked;
            Ok(py.detach(|| {
                while !turn.is_over() {
                    let Some((queries, answers)) = blocks.next() else { return Some(()) };
                    game.batch(queries, answers, &answer);
                }
                None
            }))
        })?;
        Ok(answers)
    }
}

/// One name, or several.
#[derive(FromPyObject)]
pub(crate) enum Names {
    #[pyo3(annotation = "str")]
    One(String),
    #[pyo3(annotation = "Sequence[str]")]
    Many(Vec<String>),
}

impl Names {
    fn into_value(self) -> Value {
        match self {
            Self::One(name) => Value::from_iter([name]),
            Self::Many(names) => Value::from_iter(names),
        }
    }
}

pub(crate) fn read_options(ignores: Option<Names>, characters: bool) -> PyResult<QueryOptions> {
    let ignores = ignores.unwrap_or(Names::Many(Vec::new())).into_value();
    QueryOptions::read(&Value::object([("ignores", ignores), ("characters", characters.into())])).or_raise()
}

/// What a 2D query looks for.
pub(crate) struct Targets {
    pub(crate) classes: Vec<Tile>,
    pub(crate) options: QueryOptions,
}

impl Targets {
    pub(crate) fn read(game: &Game, classes: Option<Names>, options: QueryOptions) -> PyResult<Self> {
        game.require::<TileGrid>("a 2D query needs the kit `physics.tiles`")?;
        let classes = classes.map_or(Ok(vec![Tile::Solid]), |names| names.into_value().read());
        Ok(Self { classes: classes.map_err(|faults| InvalidError::new_err(format!("`classes`: {faults}")))?, options })
    }

    /// Movers count as solid. It is the platformer kit that finds them.
    pub(crate) fn has_movers(&self, world: &World) -> bool {
        self.classes.contains(&Tile::Solid) && world.try_resource::<lockstride::physics::BodySearch>().is_some()
    }
}

impl Game {
    pub(crate) fn require<T: Any>(&self, refusal: &'static str) -> PyResult<()> {
        self.engine.lock()?.try_resource::<T>().map(drop).ok_or_else(|| InvalidError::new_err(refusal))
    }
}
