//! What works on files, and needs no running game: a look into a level, and the searches.

use std::ops::ControlFlow;
use std::path::Path;

use lockstride::{Error, Fault, Value};
use lockstride_host_support::files::contents::{is_mesh, map_json, mesh_json};
use lockstride_host_support::files::{read_mesh_level, read_tile_levels};
use lockstride_host_support::search::{self, Progress, Settings};
use lockstride_host_support::state::load_save;

use crate::bridge;
use crate::sources::Sources;

/// Takes the most bytes for its states, and the save to start from, which is empty for none.
pub(crate) fn search(task: &str, sources: &Sources) -> Result<Value, Error> {
    let mut settings = Settings::default();
    settings.memory = bridge::optional_count().map_or(settings.memory, |bytes| bytes as usize);
    let save = bridge::bytes();
    let load = || {
        let mut game = sources.load()?;
        if !save.is_empty() {
            load_save(&mut game, &save)?;
        }
        Ok(game)
    };
    match task {
        "solve" => search::solve(load, &settings, observe),
        _ => search::reach(load, &settings, observe),
    }
}

/// The host has the clock, and answers whether to go on.
fn observe(progress: &Progress) -> ControlFlow<()> {
    let goes_on = bridge::ask_json(&search::progress(progress)).is_ok_and(|answer| answer == true.into());
    if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Takes the path of a level.
pub(crate) fn inspect() -> Result<Value, Error> {
    let name = bridge::text()?;
    let path = Path::new(&name);
    let loader = lockstride::loader().file_system(bridge::Files);
    let contents = if is_mesh(path) {
        read_mesh_level(&loader, path).map(|level| mesh_json(&level))
    } else {
        read_tile_levels(&loader, path).map(|levels| map_json(&levels))
    };
    contents.map_err(|error| Fault::new(error.to_string()).into())
}
