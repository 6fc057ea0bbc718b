//! The imports: a queue of byte strings in each direction, and the two things that a game asks of its host.

#![expect(unsafe_code, reason = "the imports")]

use std::io;
use std::path::{Path, PathBuf};

use lockstride::{Entity, Error, FileSystem, Question, Value, Verdict, World};

mod js {
    use std::ffi::c_void;

    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// The length of the next message, or 0 if there is none.
        pub(super) safe fn peek() -> usize;
        /// Writes the next message at `start`.
        pub(super) fn receive(start: *mut u8);
        /// Copies a message out.
        pub(super) fn send(start: *const u8, length: usize);
        /// Takes a path, and queues the file or else where its links lead, or with `false` why it cannot.
        pub(super) safe fn open(wants_place: bool) -> bool;
        /// Takes a question, and queues its answer. It may pass `world` to `request_from_tap` until it returns.
        pub(super) fn ask(world: *const c_void);
    }
}

pub(crate) fn send(bytes: &[u8]) {
    // SAFETY: the host reads only this slice, and keeps no pointer.
    unsafe { js::send(bytes.as_ptr(), bytes.len()) }
}

pub(crate) fn bytes() -> Vec<u8> {
    let mut bytes = vec![0; js::peek()];
    // SAFETY: the host writes as many bytes as `peek` has just said.
    unsafe { js::receive(bytes.as_mut_ptr()) };
    bytes
}

pub(crate) fn text() -> Result<String, Error> {
    String::from_utf8(bytes()).map_err(|_| Error::Invalid("a text is not UTF-8".into()))
}

pub(crate) fn json() -> Result<Value, Error> {
    Ok(text()?.parse()?)
}

/// A list of plain values, as their bytes.
pub(crate) fn list<T: bytemuck::Pod>() -> Vec<T> {
    bytes().chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}

pub(crate) fn number() -> f64 {
    list().first().copied().unwrap_or(f64::NAN)
}

pub(crate) fn entity() -> Entity {
    Entity::from_bits(number() as u64)
}

/// The handle 0 stands for none.
pub(crate) fn optional_entity() -> Option<Entity> {
    Some(entity()).filter(|entity| *entity != Entity::NONE)
}

/// The files that the host has.
pub(crate) struct Files;

impl FileSystem for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        open(path, false)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(String::from_utf8_lossy(&open(path, true)?).into_owned().into())
    }
}

fn open(path: &Path, wants_place: bool) -> io::Result<Vec<u8>> {
    send(path.to_string_lossy().as_bytes());
    if js::open(wants_place) { Ok(bytes()) } else { Err(io::Error::other(String::from_utf8_lossy(&bytes()))) }
}

/// Puts a question to the host's taps.
pub(crate) fn ask(question: &Question) -> Verdict {
    let fields = [
        ("tap", question.tap().into()),
        ("hook", question.hook().into()),
        ("entity", question.entity().to_bits().into()),
        ("payload", question.payload()),
    ];
    send(Value::object(fields).to_string().as_bytes());
    // SAFETY: the world is borrowed for the whole call, and the host only reads it, and only until it returns.
    unsafe { js::ask(std::ptr::from_ref::<World>(question.world()).cast()) };
    // An answer that cannot be read is a wrong one, as `false` is.
    Verdict::from_json(&json().unwrap_or(false.into()))
}
