//! Wavefront OBJ: its vertices and faces.

use std::borrow::Cow;
use std::path::Path;

use super::polygon::Cutter;
use super::{Point, check_count, checked_corner, room_for};
use crate::source::excerpt;
use crate::{Error, Triangle};

const MAX_FACE_CORNERS: usize = 1 << 12;

/// Statements that give nothing to collide with.
const IGNORED: [&str; 32] = [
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
/// Statements that end in a name. A backslash there belongs to the name, and does not continue the line.
const NAMING: [&str; 4] = ["o", "g", "usemtl", "mtllib"];

pub(super) fn read(path: &Path, text: &str, warnings: &mut Vec<String>) -> Result<Vec<Triangle>, Error> {
    // A face may come before its vertices, so they have a pass of their own.
    let mut survey = Survey::default();
    for_each_statement(path, text, |statement| survey.note(statement))?;
    if survey.triangles == 0 {
        let start = excerpt(text.trim_start());
        return Err(Error::in_file(path, format!("this is not glTF, GLB, or OBJ with faces: it starts {start}")));
    }
    let skipped = [survey.short_faces, survey.surfaces, survey.unknown].into_iter().flatten();
    warnings.extend(skipped.map(|Skipped { line, what, count }| match count - 1 {
        0 => format!("{}:{line}: {what} is left out", path.display()),
        more => format!("{}:{line}: {what} is left out, and {more} more after it", path.display()),
    }));

    let mut triangles = room_for(path, survey.triangles)?;
    let (mut seen, mut corners, mut cutter) = (0, Vec::new(), Cutter::default());
    for_each_statement(path, text, |statement| {
        match statement.keyword {
            "v" => seen += 1,
            "f" | "fo" => {
                corners.clear();
                for word in statement.rest.split_whitespace() {
                    corners.push(corner(word, &survey.vertices, seen)?);
                }
                if corners.len() >= 3 {
                    cutter.cut(&corners, &mut triangles)?;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(triangles)
}

struct Statement<'a> {
    line: usize,
    keyword: &'a str,
    rest: &'a str,
    /// The file ends in it, with no line break.
    is_unfinished: bool,
}

fn for_each_statement(
    path: &Path,
    text: &str,
    mut take: impl FnMut(Statement<'_>) -> Result<(), String>,
) -> Result<(), Error> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    // Files that were joined end to end have byte-order marks in the middle.
    let lines = lines.map(|line| uncommented(line).trim_start_matches('\u{feff}').trim());
    let mut lines = lines.zip(1..).peekable();
    while let Some((first, line)) = lines.next() {
        if NAMING.contains(&split(first).0) {
            continue;
        }
        let mut whole = Cow::Borrowed(first);
        while whole.ends_with('\\') {
            whole.to_mut().pop();
            whole.to_mut().extend([" ", lines.next().map_or("", |(next, _)| next)]);
        }
        let (keyword, rest) = split(&whole);
        take(Statement { line, keyword, rest, is_unfinished: lines.peek().is_none() })
            .map_err(|cause| Error::File { path: path.into(), place: format!(":{line}"), cause })?;
    }
    Ok(())
}

/// Old Windows programs print what is not a number as `1.#INF` or `-1.#IND`, which must not pass for 1 and a comment.
fn uncommented(line: &str) -> &str {
    let Some((statement, rest)) = line.split_once('#') else { return line };
    let is_number = statement.ends_with("1.") && ["IN", "QNAN", "SNAN"].iter().any(|name| rest.starts_with(name));
    if is_number { line } else { statement }
}

fn split(statement: &str) -> (&str, &str) {
    statement.trim_start().split_once(char::is_whitespace).unwrap_or((statement, ""))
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
    triangles: u64,
    short_faces: Option<Skipped>,
    surfaces: Option<Skipped>,
    unknown: Option<Skipped>,
}

impl Survey {
    fn note(&mut self, Statement { line, keyword, rest, is_unfinished }: Statement<'_>) -> Result<(), String> {
        let skip = |sort: &mut Option<Skipped>, what: &dyn Fn() -> String| {
            sort.get_or_insert_with(|| Skipped { line, what: what(), count: 0 }).count += 1;
        };
        match keyword {
            "v" => self.vertices.push(vertex(rest)?),
            "f" | "fo" => match rest.split_whitespace().count() {
                ..3 if is_unfinished => return Err("the file ends in the middle of a face".into()),
                // Old exporters write loose edges this way.
                ..3 => skip(&mut self.short_faces, &|| "a face with fewer than 3 corners".into()),
                corners @ ..=MAX_FACE_CORNERS => self.triangles += corners as u64 - 2,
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
    checked_corner([number()?, number()?, number()?])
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
