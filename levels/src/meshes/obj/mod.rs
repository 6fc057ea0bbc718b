//! Wavefront OBJ: its vertices and faces, by object and group.

mod groups;
mod statements;

use std::collections::BTreeSet;
use std::path::Path;

use super::limits::{check_count, checked_corner, room_for};
use super::parts::{self, Surfaces};
use super::polygon::Cutter;
use super::vector::Point;
use crate::source::excerpt;
use crate::{Error, MeshLevel, MeshOptions};
use groups::Groups;
use statements::{Statement, for_each_statement};

const MAX_FACE_CORNERS: usize = 1 << 12;

/// Statements that give nothing to collide with.
const IGNORED: [&str; 33] = [
    "mtllib",
    "vt",
    "vn",
    "vp",
    "vc",
    "s",
    "l",
    "p",
    "mg",
    "cstype",
    "deg",
    "bmat",
    "step",
    "curv",
    "curv2",
    "parm",
    "trim",
    "hole",
    "scrv",
    "sp",
    "end",
    "con",
    "bevel",
    "c_interp",
    "d_interp",
    "lod",
    "maplib",
    "usemap",
    "shadow_obj",
    "trace_obj",
    "ctech",
    "stech",
    "",
];

pub(super) fn read(path: &Path, text: &str, options: &MeshOptions) -> Result<MeshLevel, Error> {
    // A face may come before its vertices, so they have a pass of their own.
    let mut survey = Survey::default();
    let surveyed = for_each_statement(path, text, |statement| survey.note(statement, options));
    let has_faces = survey.triangles > 0 && !survey.vertices.is_empty();
    // A fault quotes its line, and a level can name any file.
    if !has_faces && (surveyed.is_ok() || !looks_like_obj(path, text)) {
        return Err(Error::in_file(path, "this is not glTF, GLB, or OBJ with faces"));
    }
    surveyed?;
    let skipped = [survey.short_faces, survey.surfaces, survey.unknown].into_iter().flatten();
    let warnings = skipped.map(|Skipped { line, what, count }| match count - 1 {
        0 => format!("{}:{line}: {what} is left out", path.display()),
        more => format!("{}:{line}: {what} is left out, and {more} more after it", path.display()),
    });

    let Groups { nodes, first_lines, .. } = survey.groups;
    let verdicts = parts::judge(path, &nodes, options)?;
    let collides = |node: usize| verdicts[node].omission.is_none();
    let count = (0..nodes.len()).filter(|node| collides(*node)).map(|node| nodes[node].triangles).sum();
    let mut triangles = room_for(path, count)?;
    let mut surfaces = Surfaces::new(path, options, &nodes, survey.materials.iter().map(String::as_str))?;
    let mut admitting = surfaces.admitting(None);
    let mut seen = 0;
    let mut corners = Vec::new();
    let mut cutter = Cutter::default();
    for_each_statement(path, text, |statement| {
        let node = || first_lines.partition_point(|first| *first <= statement.line).checked_sub(1);
        match statement.keyword {
            "v" => seen += 1,
            "usemtl" => admitting = surfaces.admitting(Some(statement.rest.trim())),
            "f" | "fo" if node().is_none_or(collides) => {
                corners.clear();
                for word in statement.rest.split_whitespace() {
                    corners.push(corner(word, &survey.vertices, seen)?);
                }
                if corners.len() >= 3 {
                    cutter.cut(&corners, &mut triangles)?;
                    surfaces.add(triangles.len(), node().unwrap_or(0), admitting);
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    let parts = parts::list(nodes, &verdicts);
    let [materials, layers] = surfaces.into_numbers();
    Ok(MeshLevel {
        mesh: triangles.into(),
        materials,
        layers,
        parts,
        markers: Vec::new(),
        warnings: warnings.collect(),
    })
}

/// Whether it has a face, and a vertex of three numbers in any notation.
fn looks_like_obj(path: &Path, text: &str) -> bool {
    let is_numeral = |word: &&str| word.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit());
    let mut has_vertex = false;
    let mut has_face = false;
    let scanned = for_each_statement(path, text, |Statement { keyword, rest, .. }| {
        has_vertex |= keyword == "v" && rest.split([' ', '\t', ',', ';']).filter(is_numeral).count() >= 3;
        has_face |= matches!(keyword, "f" | "fo");
        Ok(())
    });
    scanned.is_ok() && has_vertex && has_face
}

/// The first statement of a sort that is left out, and how many there are.
struct Skipped {
    line: usize,
    what: String,
    count: u64,
}

#[derive(Default)]
struct Survey {
    vertices: Vec<Point>,
    groups: Groups,
    /// The names after `usemtl`, if any surface may ask for one.
    materials: BTreeSet<String>,
    triangles: u64,
    short_faces: Option<Skipped>,
    surfaces: Option<Skipped>,
    unknown: Option<Skipped>,
}

impl Survey {
    fn note(&mut self, statement: Statement<'_>, options: &MeshOptions) -> Result<(), String> {
        let Statement { line, keyword, rest, is_unfinished } = statement;
        let skip = |sort: &mut Option<Skipped>, what: &dyn Fn() -> String| {
            sort.get_or_insert_with(|| Skipped { line, what: what(), count: 0 }).count += 1;
        };
        match keyword {
            "v" => self.vertices.push(checked_corner(options.convert(vertex(rest)?))?),
            "o" => self.groups.start_object(rest.trim()),
            "g" => self.groups.start_group(rest.trim()),
            "usemtl" => self.materials.extend((!options.surfaces.is_empty()).then(|| rest.trim().into())),
            "f" | "fo" => match rest.split_whitespace().count() {
                ..3 if is_unfinished => return Err("the file ends in the middle of a face".into()),
                // Old exporters write loose edges this way.
                ..3 => skip(&mut self.short_faces, &|| "a face with fewer than 3 corners".into()),
                corners @ ..=MAX_FACE_CORNERS => {
                    self.triangles += corners as u64 - 2;
                    self.groups.add_face(line, corners as u64 - 2);
                }
                corners => return Err(format!("the face has {corners} corners, and the limit is {MAX_FACE_CORNERS}")),
            },
            "surf" => skip(&mut self.surfaces, &|| "a free-form surface".into()),
            _ if IGNORED.contains(&keyword) => {}
            _ => skip(&mut self.unknown, &|| format!("the unknown statement {}", excerpt(keyword))),
        }
        check_count(self.triangles)
    }
}

/// What follows the first three numbers is a weight or a colour.
fn vertex(text: &str) -> Result<Point, String> {
    let mut words = text.split_whitespace();
    let mut number = || {
        let word = words.next().ok_or_else(|| format!("a vertex needs 3 numbers, and this has {}", excerpt(text)))?;
        word.parse().map_err(|_| {
            let hint =
                if word.contains(',') { "; OBJ has a point for decimals and spaces between numbers" } else { "" };
            format!("{} is not a number{hint}", excerpt(word))
        })
    };
    Ok([number()?, number()?, number()?])
}

/// A negative index counts back from the last of the `seen` vertices that come before the face.
fn corner(word: &str, vertices: &[Point], seen: usize) -> Result<Point, String> {
    let index = word.split('/').next().unwrap_or(word);
    let index: i64 = index.parse().map_err(|_| format!("{} is not the number of a vertex", excerpt(word)))?;
    let at = |place: i64| vertices.get(usize::try_from(place).ok()?).copied();
    match index {
        0 => Err("there is no vertex 0; they count from 1".into()),
        1.. => at(index - 1).ok_or_else(|| format!("there is no vertex {index}; the file has {}", vertices.len())),
        _ => at(seen as i64 + index).ok_or_else(|| format!("there is no vertex {index}; {seen} come before this line")),
    }
}
