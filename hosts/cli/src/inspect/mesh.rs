//! `lockstride inspect` for a mesh file.

use std::path::Path;

use lockstride::levels::{MeshLevel, MeshMarker, MeshPart};
use lockstride_host_support::files::contents::mesh_json;

use crate::words::count;
use crate::{Failure, Stdout, console};

/// A person is shown this many of the parts, and of the markers.
const LISTED: usize = 100;

pub(super) fn print(path: &Path, level: &MeshLevel, as_json: bool, out: &mut Stdout) -> Result<(), Failure> {
    level.warnings.iter().for_each(console::warn);
    if as_json { out.json(&mesh_json(level)) } else { describe(path, level, out) }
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
