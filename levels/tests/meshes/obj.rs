//! OBJ files.

use lockstride_levels::{MAX_FILE_BYTES, MAX_TRIANGLES, Triangle};
use proptest::prelude::*;

use crate::support::{UNIT, assert_refused, assert_warned, load, try_load};

const MAX_FACE_CORNERS: usize = 4096;
const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

fn face(corners: impl IntoIterator<Item = [f64; 3]>) -> String {
    let vertices: Vec<_> = corners.into_iter().map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    let indices: Vec<_> = (1..=vertices.len()).map(|index| index.to_string()).collect();
    format!("{}f {}\n", vertices.concat(), indices.join(" "))
}

/// Twice the area of a triangle's shadow along an axis. It is negative if the triangle faces away.
fn shadow([a, b, c]: Triangle, axis: usize) -> f64 {
    let u = (axis + 1) % 3;
    let v = (axis + 2) % 3;
    (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u])
}

#[test]
fn what_only_gives_looks_is_passed_over() {
    let file = "mtllib C:\\not here\\\nv 0 0 0 1\no Wall\\\nv 1 0 0 .5 .5 .5 1\ng\nv 0 +1e0 0 # top\nvt 0\nvn nan 0 0\n\
                usemtl\ns off\nl 1 2 3\np 1\n\tf  1/9\t2//9 3/1/1 # last";
    assert_eq!(load(file), [UNIT]);
}

#[test]
fn indices_count_back_from_the_face_or_forward_through_the_file() {
    assert_eq!(load(format!("f 1 2 3\n{VERTICES}f -3 -2 -1\nv 9 9 9\nf -4 2 -2\n")), [UNIT; 3]);
}

#[test]
fn a_backslash_continues_a_statement_but_not_a_comment() {
    assert_eq!(load("# C:\\models\\\nv 0 0 0\nv 1 \\\r\n 0 0\nv 0 1 0\nf 1\\\n2 \\\n3\n"), [UNIT]);
}

#[test]
fn far_corners_keep_their_millimetres() {
    let far = [[500_000.001, 0.0, 0.0], [500_000.002, 0.0, 0.0], [0.0, 0.0, -500_000.003]];
    assert_eq!(load(face(far)), [far]);
}

#[test]
fn any_encoding_and_line_ending_gives_the_same() {
    let text = format!("{VERTICES}# é\nf 1 2 3\n");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    for file in [
        format!("\u{feff}{text}").into_bytes(),
        format!("{}\u{1a}", text.replace('\n', "\r\n")).into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace("v 1", "\u{feff}v 1").into_bytes(),
        text.chars().map(|letter| letter as u8).collect(),
        utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    ] {
        assert_eq!(load(file), [UNIT]);
    }
}

#[test]
fn a_name_in_a_code_page_is_warned_about() {
    let file: Vec<_> = format!("{VERTICES}o Tür\nf 1 2 3\n").chars().map(|letter| letter as u8).collect();
    assert_warned(file, &[UNIT], &["yard", "not UTF-8"]);
}

#[test]
fn what_may_have_been_meant_to_collide_is_warned_about_once() {
    let with = |lines| format!("{VERTICES}f 1 2 3\n{lines}\n");
    assert_warned(with("f 1 2\nf 3"), &[UNIT], &["yard:5", "fewer than 3 corners", "1 more"]);
    assert_warned(with("cstype bezier\nsurf 0 1 0 1 1 2 3\nend"), &[UNIT], &["yard:6", "free-form surface"]);
    assert_warned(with("call other.obj"), &[UNIT], &["yard:5", "\"call\""]);
}

#[test]
fn a_fault_names_its_line_and_cause() {
    for (line, cause) in [
        ("f 1 2 4", "no vertex 4; the file has 3"),
        ("f 0 1 2", "count from 1"),
        ("f 1 2 -4", "no vertex -4"),
        ("f 1 2 -9223372036854775808", "no vertex -9"),
        ("f 1 2 x/1", "\"x/1\" is not the number of a vertex"),
        ("f 1 2", "ends in the middle of a face"),
        ("v 1 2", "needs 3 numbers"),
        ("v 1,5 2 3", "a point for decimals"),
        ("v 0 0 -1.#IND00", "\"-1.#IND00\" is not a number"),
        ("v 0 nan 0", "not finite"),
        ("v 1e999 0 0", "not finite"),
        ("v 0 0 -10000001", "beyond the limit"),
    ] {
        assert_refused(format!("{VERTICES}f 1 2 3\r\n{line}"), &["yard:5: ", cause]);
    }
}

#[test]
fn a_file_of_another_kind_is_not_quoted() {
    let json = [r#"{"asset": "PRIVATE"}"#, r#"{"asset": {"version": "PRIVATE"}}"#];
    for private in ["PRIVATE", "v PRIVATE", "f PRIVATE a b", "v PRIVATE 2 3\nf 1 2 3\n"].into_iter().chain(json) {
        let message = try_load(private).unwrap_err().to_string();
        assert!(message.contains("not glTF") && !message.contains("PRIVATE"), "{message}");
    }
    assert_refused("glTF PRIVATE", &["not GLB"]);
    assert_refused("solid cube\nfacet normal 0 0 1\n", &["yard: ", "not glTF, GLB, or OBJ"]);
    assert_refused(VERTICES, &["OBJ with faces"]);
    assert_refused(" \n", &["empty"]);
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let widest = format!("f{}\n", " 1".repeat(MAX_FACE_CORNERS));
    assert_eq!(load(format!("{VERTICES}{widest}")).len(), MAX_FACE_CORNERS - 2);
    assert_refused(format!("{VERTICES}{}", widest.replace('f', "f 1")), &["yard:4", "4097 corners"]);
    let faces = MAX_TRIANGLES / (MAX_FACE_CORNERS - 2) + 1;
    assert_refused(widest.repeat(faces) + VERTICES, &[&format!("yard:{faces}:"), "limit of 16777216 triangles"]);
    assert_refused(vec![0; MAX_FILE_BYTES as usize + 1], &["larger than the limit"]);
}

#[test]
fn concave_faces_cannot_take_without_end() {
    let comb = (0..MAX_FACE_CORNERS - 1).map(|n| [n as f64, (n % 2 * 9000 + 1) as f64, 0.0]).chain([[9e3, -9e3, 0.0]]);
    let file = face(comb);
    let again = format!("{}\n", file.lines().last().unwrap());
    assert_eq!(load(&file).len(), MAX_FACE_CORNERS - 2);
    assert_refused(file + &again.repeat(100), &["too many large concave faces"]);
}

#[test]
fn a_doorway_cut_into_a_wall_stays_open() {
    let wall = [[0, 0], [2, 0], [2, 2], [3, 2], [3, 0], [4, 0], [5, 0], [5, 3], [0, 3]];
    let triangles = load(face(wall.map(|[x, y]| [500_000.0 + f64::from(x), y.into(), 7.0])));
    assert_eq!(triangles.len(), wall.len() - 2);
    assert_eq!(triangles.iter().map(|&triangle| shadow(triangle, 2).abs()).sum::<f64>(), 2.0 * 13.0);
}

proptest! {
    #[test]
    fn a_concave_face_is_covered_exactly_and_keeps_its_winding(
        heights in prop::collection::vec(1..6_u8, 2..120),
        start: prop::sample::Index,
        axis in 0..3_usize,
        is_reversed: bool,
    ) {
        let last = heights.len() - 1;
        let skyline = heights.iter().enumerate().rev().map(|(x, &y)| [0.0, x as f64, y.into()]);
        let mut corners: Vec<_> = [[0.0; 3], [0.0, last as f64, 0.0]].into_iter().chain(skyline).collect();
        corners.iter_mut().for_each(|corner| corner.rotate_right(axis));
        corners.rotate_left(start.index(last + 3));
        if is_reversed {
            corners.reverse();
        }
        let sign = if is_reversed { -1.0 } else { 1.0 };
        let shadows: Vec<_> = load(face(corners)).into_iter().map(|triangle| sign * shadow(triangle, axis)).collect();
        prop_assert_eq!(shadows.len(), heights.len());
        prop_assert!(shadows.iter().all(|&shadow| shadow >= 0.0));
        prop_assert_eq!(shadows.iter().sum::<f64>(), heights.windows(2).map(|y| f64::from(y[0] + y[1])).sum::<f64>());
    }

    #[test]
    fn a_tangled_face_still_gives_its_count(corners in prop::collection::vec([0..4_u8, 0..4, 0..4], 3..100)) {
        prop_assert_eq!(load(face(corners.iter().map(|corner| corner.map(f64::from)))).len(), corners.len() - 2);
    }
}
