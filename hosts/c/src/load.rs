//! Making a game from the disk, from texts or from files in memory.

use std::ffi::c_void;

use lockstride::{Loader, Source};
use lockstride_host_support::Sources;
use lockstride_host_support::files::MemoryFiles;

use crate::arguments::array;
use crate::game::give;
use crate::status::Failure;
use crate::{LockstrideGame, LockstrideStatus, LockstrideText};

/// A file in memory.
#[repr(C)]
pub struct LockstrideFile {
    /// What the game and its other files know it by.
    pub path: LockstrideText,
    /// Its contents.
    pub bytes: *const c_void,
    /// The count of those.
    pub size: usize,
}

/// Loads a game file from the disk, and applies the mods at some paths in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_load(
    path: LockstrideText,
    mods: *const LockstrideText,
    mod_count: usize,
    game: Option<&mut LockstrideGame>,
) -> LockstrideStatus {
    // SAFETY: C promises the array.
    give(game, "game", || load(lockstride::loader(), path, unsafe { array(mods, mod_count, "mods") }?))
}

/// As `lockstride_load`, for a game from a stranger: it reads no file outside `folder`, even through a link.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_load_confined(
    folder: LockstrideText,
    path: LockstrideText,
    mods: *const LockstrideText,
    mod_count: usize,
    game: Option<&mut LockstrideGame>,
) -> LockstrideStatus {
    give(game, "game", || {
        // SAFETY: C promises the array.
        let mods = unsafe { array(mods, mod_count, "mods") }?;
        load(lockstride::loader().confine(folder.read("folder")?), path, mods)
    })
}

/// Loads a game and its mods from their JSON. A level's `file` is read from the disk, from the working directory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_load_str(
    json: LockstrideText,
    mods: *const LockstrideText,
    mod_count: usize,
    game: Option<&mut LockstrideGame>,
) -> LockstrideStatus {
    give(game, "game", || {
        // SAFETY: C promises the array.
        let mods = unsafe { array(mods, mod_count, "mods") }?.iter().zip(1..);
        let mods = mods.map(|(json, number)| Ok(Source::new(format!("mod {number}"), json.read("mods")?)?));
        let json = Source::new("game", json.read("json")?)?;
        let mods = mods.collect::<Result<Vec<_>, Failure>>()?;
        Ok(LockstrideGame::new(Sources::load(lockstride::loader(), json, mods)?))
    })
}

/// As `lockstride_load`, with some files in place of the disk. This is for a game that ships in an archive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_load_files(
    files: *const LockstrideFile,
    file_count: usize,
    path: LockstrideText,
    mods: *const LockstrideText,
    mod_count: usize,
    game: Option<&mut LockstrideGame>,
) -> LockstrideStatus {
    give(game, "game", || {
        // SAFETY: C promises the arrays.
        let (files, mods) = unsafe { (array(files, file_count, "files")?, array(mods, mod_count, "mods")?) };
        let mut contents = MemoryFiles::default();
        for file in files {
            // SAFETY: C promises each file's bytes.
            let bytes = unsafe { array(file.bytes.cast::<u8>(), file.size, "bytes") }?;
            contents.insert(file.path.read("path")?, bytes.to_vec());
        }
        load(lockstride::loader().file_system(contents), path, mods)
    })
}

fn load(loader: Loader, path: LockstrideText, mods: &[LockstrideText]) -> Result<LockstrideGame, Failure> {
    let mods: Vec<&str> = mods.iter().map(|path| path.read("mods")).collect::<Result<_, _>>()?;
    Ok(LockstrideGame::new(Sources::load_paths(loader, path.read("path")?, &mods)?))
}
