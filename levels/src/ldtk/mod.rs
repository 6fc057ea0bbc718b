//! LDtk projects.
//!
//! `header` tells a project from other JSON and checks its version, `raw` is the file as written, and `level` makes a
//! level of each one in it, with `grid` for IntGrid layers and `entities` for markers.

mod entities;
mod grid;
mod header;
mod level;
mod project;
mod raw;
mod whole;

use std::path::{Path, PathBuf};

pub(crate) use header::is_ldtk;
use project::Project;

use crate::budget::Budget;
use crate::source::json::{self, Format};
use crate::source::{self, Read, excerpt, text};
use crate::{Error, TileLevel};

/// The most bytes in all the level files of a project.
const MAX_PROJECT_BYTES: u64 = 1 << 30;

const LEVEL: Format = Format { name: "an LDtk level", marks: &["pxWid"] };

pub(crate) fn read_levels(path: &Path, text: &str, read: Read<'_>) -> Result<Vec<TileLevel>, Error> {
    header::check(path, text)?;
    let raw::Project { default_grid_size, defs, levels, worlds } = json::parse(path, text, &header::PROJECT)?;
    let project = Project {
        default_grid: default_grid_size,
        layers: defs.layers.iter().map(|def| (def.uid, def)).collect(),
        entities: defs.entities.iter().flatten().map(|def| (def.uid, def)).collect(),
    };
    let worlds = worlds.into_iter().flatten().map(|world| (Some(world.identifier), world.levels));
    let mut files = LevelFiles { project: path, read, bytes: 0 };
    let mut budget = Budget::default();
    let mut found = Vec::new();
    for (world, levels) in std::iter::once((None, levels.unwrap_or_default())).chain(worlds) {
        for listed in levels {
            let (file, level, warning) = files.resolve(listed)?;
            let mut level = level::read(file, world.as_deref(), level, &project, &mut budget)?;
            level.warnings.extend(warning);
            found.push(level);
        }
    }
    if found.is_empty() {
        return Err(Error::in_file(path, "the project has no levels"));
    }
    Ok(found)
}

/// The files of a project that is saved with one for each level.
struct LevelFiles<'a> {
    project: &'a Path,
    read: Read<'a>,
    bytes: u64,
}

impl LevelFiles<'_> {
    /// The level with its layers, the file that holds them, and any warning about that file.
    fn resolve(&mut self, listed: raw::Level) -> Result<(PathBuf, raw::Level, Option<String>), Error> {
        let (None, Some(reference)) = (&listed.layer_instances, &listed.external_rel_path) else {
            return Ok((self.project.into(), listed, None));
        };
        let fault = |cause| level::fault(self.project, &listed.identifier, None, cause);
        let (path, bytes) = source::fetch(self.read, &source::beside(self.project, reference))
            .map_err(|error| fault(format!("its level file cannot be read: {error}")))?;
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_PROJECT_BYTES {
            return Err(fault(format!("the level files are together past the limit of {MAX_PROJECT_BYTES} bytes")));
        }
        let text = text::decode(&bytes);
        let level: raw::Level = json::parse(&path, text.trimmed(), &LEVEL)?;
        if level.identifier != listed.identifier {
            let other = excerpt(&level.identifier);
            return Err(fault(format!("{} holds the level {other}; save the project again in LDtk", path.display())));
        }
        let warning = text.warning(&path);
        Ok((path, level, warning))
    }
}
