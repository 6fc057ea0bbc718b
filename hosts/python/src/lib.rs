//! The extension module of the Python package `lockstride`. python/lockstride/_native.pyi has its types.

mod arrays;
mod callbacks;
mod columns;
mod convert;
mod engine;
mod entities;
mod error;
mod game;
mod gym;
mod input;
mod level;
mod overlaps;
mod packer;
mod patience;
mod query;
mod rays;
mod replays;
mod rows;
mod search;
mod snapshots;
mod sources;
mod state;
mod taps;

use pyo3::prelude::*;

/// The compiled part of `lockstride`.
#[pymodule(name = "_native", gil_used = true)]
fn native(module: &Bound<PyModule>) -> PyResult<()> {
    engine::note_first_process();
    module.add_class::<game::Game>()?;
    module.add_class::<gym::Batch>()?;
    module.add_class::<rows::Rows>()?;
    module.add_class::<replays::Playback>()?;
    module.add_class::<replays::Replay>()?;
    module.add_class::<snapshots::Snapshot>()
}
