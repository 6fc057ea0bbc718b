//! Small files, and ways to look at what comes of them.

use std::io::ErrorKind;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use lockstride_levels::{Error, MAX_METRES, MeshLevel, MeshOptions, Omission, Triangle, read_mesh, read_mesh_level};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

/// It faces +z.
pub(crate) const UNIT: Triangle = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

pub(crate) type Loaded = Result<(Vec<Triangle>, Vec<String>), Error>;

/// Reads the first file, with the rest there to be referred to. Paths must match to the letter.
pub(crate) fn try_files(files: &[(&str, &[u8])]) -> Loaded {
    let read = |path: &Path| {
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Ok(files.iter().find(|(name, _)| *name == path).ok_or(ErrorKind::NotFound)?.1.to_vec())
    };
    read_mesh(files[0].0.as_ref(), &read).map(|(mesh, warnings)| (mesh.into(), warnings))
}

pub(crate) fn try_load(file: impl AsRef<[u8]>) -> Loaded {
    try_files(&[("yard", file.as_ref())])
}

#[track_caller]
pub(crate) fn load(file: impl AsRef<[u8]>) -> Vec<Triangle> {
    let (triangles, warnings) = try_load(file).unwrap();
    assert_eq!(warnings, [""; 0]);
    triangles
}

#[track_caller]
pub(crate) fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} should hold all of {parts:?}");
}

#[track_caller]
pub(crate) fn assert_refused(file: impl AsRef<[u8]>, parts: &[&str]) {
    assert_says(&try_load(file).unwrap_err().to_string(), parts);
}

#[track_caller]
pub(crate) fn assert_warned(file: impl AsRef<[u8]>, triangles: &[Triangle], parts: &[&str]) {
    let (got, warnings) = try_load(file).unwrap();
    assert_eq!((&got[..], warnings.len()), (triangles, 1), "{warnings:?}");
    assert_says(&warnings[0], parts);
}

#[track_caller]
pub(crate) fn assert_sound(loaded: Loaded) {
    match loaded {
        Ok((triangles, _)) => {
            assert!(triangles.as_flattened().as_flattened().iter().all(|part| part.abs() <= MAX_METRES as f64));
        }
        Err(error) => assert!(error.to_string().starts_with("yard:"), "{error}"),
    }
}

/// Puts awkward numbers in place of each number of a glTF file.
pub(crate) fn assert_any_number_is_safe(text: &str) {
    let starts = text.match_indices([':', '[', ',']).map(|(at, _)| at + 1);
    for start in starts.filter(|&start| text.as_bytes()[start].is_ascii_digit()) {
        let rest = text[start..].trim_start_matches(|letter: char| letter.is_ascii_digit());
        for number in ["0", "1", "2", "3", "37", "5122", "5125", "2147483648", "4294967295", "-1", "1e300"] {
            assert_sound(try_load(format!("{}{number}{rest}", &text[..start])));
        }
    }
}

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub(crate) fn try_level(file: impl AsRef<[u8]>, options: &MeshOptions) -> Result<MeshLevel, Error> {
    read_mesh_level("yard".as_ref(), options, &|_| Ok(file.as_ref().to_vec()))
}

pub(crate) fn choosing(include: &[&str], exclude: &[&str]) -> MeshOptions {
    let mut options = MeshOptions::default();
    options.include = include.iter().copied().map(String::from).collect();
    options.exclude = exclude.iter().copied().map(String::from).collect();
    options
}

/// For each part that has triangles, why it does not collide. The mesh must hold just those of the others.
#[track_caller]
pub(crate) fn omissions(file: impl AsRef<[u8]>, options: &MeshOptions) -> Vec<Option<Omission>> {
    let level = try_level(file, options).unwrap();
    let colliding = level.parts.iter().filter(|part| part.omission.is_none());
    assert_eq!(colliding.map(|part| part.triangles).sum::<u64>(), level.mesh.triangles().len() as u64);
    level.parts.iter().filter(|part| part.triangles > 0).map(|part| part.omission).collect()
}

/// A glTF file of these nodes, whose mesh 0 is [`UNIT`].
pub(crate) fn scene(nodes: Value) -> String {
    Gltf::unit().with("/nodes", nodes).without("scene").without("scenes").text()
}

/// An OBJ file with one triangle after each statement.
pub(crate) fn obj(statements: &[impl AsRef<str>]) -> String {
    let faces: String = statements.iter().map(|statement| format!("{}\nf 1 2 3\n", statement.as_ref())).collect();
    format!("v 0 0 0\nv 1 0 0\nv 0 1 0\n{faces}")
}

/// The corners and the indices of a bumpy square of `side` x `side` cells.
pub(crate) fn terrain(side: u32) -> (Vec<f32>, Vec<u32>) {
    let corners = (0..=side).flat_map(|z| (0..=side).flat_map(move |x| [x, (x * x + 3 * z) % 5, z]));
    let cells = (0..side).flat_map(|z| (0..side).map(move |x| z * (side + 1) + x));
    let indices = cells.flat_map(|at| [0, side + 1, 1, 1, side + 1, side + 2].map(|step| at + step));
    (corners.map(|part| part as f32).collect(), indices.collect())
}

/// The triangles of a [`terrain`] must be these, to a millimetre. A codec may reorder them, and start at any corner.
#[track_caller]
pub(crate) fn assert_is_terrain(triangles: &[Triangle], side: u32) {
    let in_order = |triangles: &[Triangle]| {
        let rounded =
            triangles.iter().map(|corners| corners.map(|corner| corner.map(|part| (part * 1e3).round() as i64)));
        let turned = rounded.filter_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]].into_iter().min());
        turned.collect::<std::collections::BTreeSet<_>>()
    };
    let (corners, indices) = terrain(side);
    let corner = |index: u32| corners.as_chunks::<3>().0[index as usize].map(f64::from);
    let wanted: Vec<_> = indices.as_chunks::<3>().0.iter().map(|face| face.map(corner)).collect();
    assert_eq!((triangles.len(), in_order(triangles)), (wanted.len(), in_order(&wanted)));
}

pub(crate) fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub(crate) fn moved(triangle: Triangle, by: [f64; 3]) -> Triangle {
    triangle.map(|corner| [0, 1, 2].map(|axis| corner[axis] + by[axis]))
}

/// A glTF document and its one buffer.
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) buffer: Vec<u8>,
}

impl Gltf {
    /// One node with [`UNIT`] as its mesh.
    pub(crate) fn unit() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [], "bufferViews": []
        });
        let mut gltf = Self { json, buffer: Vec::new() };
        gltf.accessor("VEC3", 5126, 3, &floats(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]));
        gltf
    }

    /// Sets what a JSON pointer names. Its parent must be there.
    pub(crate) fn with(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        self.json.pointer_mut(parent).unwrap()[key] = value;
        self
    }

    pub(crate) fn without(mut self, key: &str) -> Self {
        self.json.as_object_mut().unwrap().remove(key);
        self
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        self.push("bufferViews", view)
    }

    pub(crate) fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({"bufferView": view, "type": shape, "componentType": component, "count": count}))
    }

    pub(crate) fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub(crate) fn referring_to(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = uri.into();
        json.to_string()
    }

    pub(crate) fn text(&self) -> String {
        self.referring_to(&format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.buffer)))
    }

    pub(crate) fn binary(&self) -> Vec<u8> {
        glb(&[(b"JSON", self.json.to_string().as_bytes()), (b"BIN\0", &self.buffer)])
    }
}

pub(crate) fn glb(chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
    let mut body = Vec::new();
    for &(kind, bytes) in chunks {
        let length = bytes.len().next_multiple_of(4);
        body.extend([&(length as u32).to_le_bytes(), kind, bytes, &b"   "[..length - bytes.len()]].concat());
    }
    [b"glTF", &2_u32.to_le_bytes(), &(body.len() as u32 + 12).to_le_bytes(), &body[..]].concat()
}
