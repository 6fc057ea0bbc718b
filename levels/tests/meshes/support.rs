//! Small files, and ways to look at what comes of them.

use std::io::ErrorKind;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use lockstride_levels::{Error, Triangle, read_mesh};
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
