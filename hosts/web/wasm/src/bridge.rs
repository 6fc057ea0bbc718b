//! The imports: a queue of byte strings in each direction, and the two things that a game asks of its host.

#![expect(unsafe_code, reason = "the imports")]

use std::io;
use std::path::{Path, PathBuf};

use lockstride::{Entity, Error, FileSystem, Question, Value, Verdict};
use lockstride_host_support::{read_answer, reentry};

/// An instance has no other game to tell it from.
pub(crate) const THE_GAME: u64 = 0;

mod js {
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
        /// Takes a question, and queues its answer. It may make requests meanwhile.
        pub(super) safe fn ask();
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

/// An empty text stands for none.
pub(crate) fn optional_text() -> Result<Option<String>, Error> {
    Ok(Some(text()?).filter(|text| !text.is_empty()))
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

/// NaN stands for none.
pub(crate) fn optional_count() -> Option<u32> {
    Some(number()).filter(|count| !count.is_nan()).map(|count| count as u32)
}

pub(crate) fn entity() -> Entity {
    Entity::from_bits(number() as u64)
}

/// The handle 0 stands for none.
pub(crate) fn optional_entity() -> Option<Entity> {
    lockstride_host_support::optional_entity(number() as u64)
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
    let answer = reentry::lend_world(THE_GAME, question.world(), || ask_json(&Value::object(fields)));
    read_answer(answer.ok().as_ref())
}

pub(crate) fn ask_json(question: &Value) -> Result<Value, Error> {
    send(question.to_string().as_bytes());
    js::ask();
    json()
}
