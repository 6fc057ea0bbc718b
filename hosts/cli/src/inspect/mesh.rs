//! `lockstride inspect` for a mesh file.

use std::path::Path;

use lockstride::Value;
use lockstride::levels::{MeshLevel, MeshMarker, MeshPart};

use crate::words::count;
use crate::{Failure, Stdout, console};

/// A person is shown this many of the parts, and of the markers.
const LISTED: usize = 100;

pub(super) fn print(path: &Path, level: &MeshLevel, as_json: bool, out: &mut Stdout) -> Result<(), Failure> {
    level.warnings.iter().for_each(console::warn);
    if as_json { out.json(&level_json(level)) } else { describe(path, level, out) }
}

fn level_json(MeshLevel { mesh, parts, markers, .. }: &MeshLevel) -> Value {
    let [min, max] = mesh.bounds().unwrap_or_default().map(Value::from_iter);
    Value::object([
        ("triangles", (mesh.triangles().len() as u64).into()),
        ("min", min),
        ("max", max),
        ("parts", parts.iter().map(part_json).collect()),
        ("markers", markers.iter().map(marker_json).collect()),
    ])
}

fn part_json(part: &MeshPart) -> Value {
    Value::object([
        ("name", part.name.as_str().into()),
        ("parent", part.parent.map(|parent| parent as u64).into()),
        ("triangles", part.triangles.into()),
        ("collides", part.omission.is_none().into()),
        ("reason", part.omission.map(|omission| omission.to_string()).into()),
    ])
}

fn marker_json(marker: &MeshMarker) -> Value {
    Value::object([
        ("name", marker.name.as_str().into()),
        ("class", marker.class.as_str().into()),
        ("position", Value::from_iter(marker.position)),
        ("properties", Value::of(&marker.properties)),
    ])
}

fn describe(path: &Path, MeshLevel { mesh, parts, markers, .. }: &MeshLevel, out: &mut Stdout) -> Result<(), Failure> {
    out.line(format_args!("{}: {}", path.display(), triangles(mesh.triangles().len() as u64)))?;
    if let Some([min, max]) = mesh.bounds() {
        for (axis, (min, max)) in ["x", "y", "z"].into_iter().zip(min.into_iter().zip(max)) {
            out.line(format_args!("  {axis} from {min:.2} to {max:.2} ({:.2} m)", max - min))?;
        }
    }
    list(parts, |part| part_line(part, parts), out)?;
    list(markers, marker_line, out)
}

fn list<T>(items: &[T], line: impl Fn(&T) -> String, out: &mut Stdout) -> Result<(), Failure> {
    items.iter().take(LISTED).try_for_each(|item| out.line(format_args!("  {}", line(item))))?;
    match items.len().saturating_sub(LISTED) {
        0 => Ok(()),
        more => out.line(format_args!("  and {more} more; --json lists them all")),
    }
}

fn part_line(part: &MeshPart, parts: &[MeshPart]) -> String {
    let ancestors = std::iter::successors(part.parent, |parent| parts[*parent].parent);
    let indent = "  ".repeat(ancestors.count());
    let own = if part.triangles == 0 { String::new() } else { format!(": {}", triangles(part.triangles)) };
    let reason = part.omission.map(|omission| format!(", does not collide: {omission}")).unwrap_or_default();
    format!("{indent}part {:?}{own}{reason}", part.name)
}

fn marker_line(MeshMarker { name, class, position: [x, y, z], .. }: &MeshMarker) -> String {
    let class = if class == name { String::new() } else { format!(" of class {class:?}") };
    format!("marker {name:?}{class} at ({x:.2}, {y:.2}, {z:.2})")
}

fn triangles(number: u64) -> String {
    count(number, "triangle", "triangles")
}
