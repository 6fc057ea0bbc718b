//! Level files. An input is a game and the files that it reads, each after a line `==> NAME`.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, Mutex};

use fastrand::Rng;
use lockstride::levels::{MAX_METRES, read_mesh, read_tiles};

use crate::{games, mutate, records, stock};

const HEADER: &[u8] = b"\n==> ";
/// A level with more cells in its layers is read but not played, as that would rightly be slow.
const MOST_CELLS: u64 = 1 << 16;

type File = (String, Vec<u8>);

fn unpack(mut input: &[u8]) -> Vec<File> {
    let mut files = Vec::new();
    while let Some(start) = input.windows(HEADER.len()).rposition(|window| window == HEADER) {
        let mut parts = input[start + HEADER.len()..].splitn(2, |byte| *byte == b'\n');
        let name = String::from_utf8_lossy(parts.next().unwrap_or_default());
        files.insert(0, (name.into(), parts.next().unwrap_or_default().into()));
        input = &input[..start];
    }
    files
}

fn pack(files: &[File]) -> Vec<u8> {
    files.iter().flat_map(|(name, bytes)| [HEADER, name.as_bytes(), b"\n", bytes].concat()).collect()
}

fn reader(files: &[File]) -> impl Fn(&Path) -> std::io::Result<Vec<u8>> + use<> {
    let files = files.to_vec();
    move |path| Ok(files.iter().find(|(name, _)| path.ends_with(name)).ok_or(ErrorKind::NotFound)?.1.clone())
}

pub(crate) fn tiles(input: &[u8]) {
    let files = unpack(input);
    let [(_, game), (name, _), ..] = &files[..] else { return };
    let Ok(levels) = read_tiles(name.as_ref(), &reader(&files)) else { return };
    let layers = || levels.iter().flat_map(|level| level.layers().iter().chain(level.object_layers()));
    layers().for_each(|layer| drop(layer.census()));
    if layers().map(|layer| layer.cells()).sum::<u64>() <= MOST_CELLS {
        games::load_and_play(&lockstride::loader().files(reader(&files)), &[game]);
    }
}

pub(crate) fn mesh(input: &[u8]) {
    let files = unpack(input);
    let [(_, game), (name, _), ..] = &files[..] else { return };
    let Ok((mesh, _)) = read_mesh(name.as_ref(), &reader(&files)) else { return };
    assert!(mesh.triangles().as_flattened().as_flattened().iter().all(|part| part.abs() <= MAX_METRES as f64));
    games::load_and_play(&lockstride::loader().files(reader(&files)), &[game]);
}

/// The stock's games whose level ends in one of these.
pub(crate) fn seeds(endings: &[&str]) -> Vec<Vec<u8>> {
    let fits = |name: &str| endings.iter().any(|ending| name.ends_with(ending));
    let seed = |scene: &stock::Scene| {
        let text = scene.file.to_string();
        let files = Arc::new(Mutex::new(vec![("game".to_owned(), text.clone().into_bytes())]));
        let seen = files.clone();
        let note = move |path: &Path, bytes: &[u8]| {
            seen.lock().expect("nothing panicked").push((path.display().to_string(), bytes.into()))
        };
        stock::loader().on_read(note).load_str(&text).expect("it is sound");
        let mut files = files.lock().expect("nothing panicked");
        files.dedup();
        pack(&files)
    };
    stock::SCENES.iter().filter(|scene| scene.file["level"]["file"].as_str().is_some_and(fits)).map(seed).collect()
}

/// Changes one file: the game's `level` now and then, and mostly another.
pub(crate) fn mutate(input: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let mut files = unpack(input);
    let ((_, game), others) = files.split_first_mut()?;
    if dice.u8(..6) == 0 {
        let mut root = stock::parse(game)?;
        mutate::change(root.get_mut("level")?, dice);
        *game = root.to_string().into();
    } else {
        let (name, bytes) = dice.choice(others)?;
        *bytes = match Path::new(name).extension()?.to_str()? {
            "glb" => glb(bytes, dice),
            "bin" => records::overwrite(bytes, dice),
            _ => mutate::json(bytes, dice).or_else(|| mutate::text(bytes, dice)),
        }?;
    }
    Some(pack(&files))
}

/// Changes the JSON or the buffer, and keeps the lengths right.
fn glb(file: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let length = u32::from_le_bytes(*file.get(12..)?.first_chunk()?);
    let (json, buffer) = file.get(20..)?.split_at_checked(length as usize)?;
    let (mut json, buffer) = if dice.bool() {
        (mutate::json(json, dice)?, buffer.into())
    } else {
        (json.into(), records::overwrite(buffer, dice)?)
    };
    json.resize(json.len().next_multiple_of(4), b' ');
    let [whole, first] = [20 + json.len() + buffer.len(), json.len()].map(|length| (length as u32).to_le_bytes());
    Some([&file[..8], &whole, &first, b"JSON", &json, &buffer].concat())
}
