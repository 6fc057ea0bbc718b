//! Files as editors, exporters and old versions of Tiled save them.

use crate::round_trip::{Packing, packed};
use crate::support::*;

fn in_xml() -> String {
    xml(&format!("\n{}\n", layer("Höhle", "", "\n1,0,0,\n0,1,1\n")))
}

fn in_json() -> String {
    json("", "\n{\"type\": \"tilelayer\", \"name\": \"Höhle\", \"data\": [1,0,0,\n0,1,1]}")
}

#[track_caller]
fn assert_reads(file: impl AsRef<[u8]>) {
    let level = load(file);
    assert_rows(&solid(&level, "Höhle").0, [0, 0], &["#..", ".##"]);
    assert_eq!(level.warnings(), [""; 0]);
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

#[test]
fn unicode_encodings_and_line_ends_make_no_difference() {
    for text in [format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", in_xml()), in_json()] {
        for text in [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), format!("\n {text}\u{1a}"), text] {
            assert_reads(&text);
            let marked = format!("\u{feff}{text}");
            assert_reads(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
            assert_reads(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
        }
    }
}

#[test]
fn utf8_that_declares_itself_utf16_is_read() {
    assert_reads(format!("<?xml version='1.0' encoding='utf-16'?>{}", in_xml()));
}

#[test]
fn a_map_in_a_code_page_keeps_its_tiles_and_gets_a_warning() {
    for text in [in_json(), format!("<?xml version='1.0' encoding='ISO-8859-1'?>{}", in_xml())] {
        let level = load(latin1(&text));
        assert_rows(&solid(&level, "H\u{fffd}hle").0, [0, 0], &["#..", ".##"]);
        assert_one_warning(level.warnings(), &["not UTF-8"]);
    }
}

#[test]
fn a_tileset_in_a_code_page_is_named_in_a_warning() {
    let map = xml(&format!(r#"<tileset firstgid="1" source="cave.tsx"/>{}"#, layer("Ground", "", "1,0,0,0,1,1")));
    let tileset = latin1(r#"<tileset name="Höhle" tilewidth="16" tileheight="16"/>"#);
    let level = try_files(&[("map.tmx", map.into_bytes()), ("cave.tsx", tileset)]).unwrap();
    assert_one_warning(level.warnings(), &["cave.tsx", "not UTF-8"]);
}

#[test]
fn doctype_is_skipped() {
    assert_reads(format!("<!DOCTYPE map SYSTEM \"map.dtd\">\n{}", in_xml()));
}

#[test]
fn numbers_may_have_a_point_or_quotes() {
    assert_reads(in_xml().replace("\"3\"", "\" 3.0 \"").replace("\"16\"", "\"16.0\"").replace("1,1", "1.0,1"));
    assert_reads(in_json().replace(": 3", ": 3.0").replace(": 16", ": \"16\"").replace("1,1", "1.0,1"));
}

#[test]
fn csv_may_have_comments_and_loose_commas() {
    assert_reads(xml(&layer("Höhle", "", "1, 0, 0\n<!-- floor --><![CDATA[0, 1,]]> 1,\n")));
}

#[test]
fn base64_may_be_wrapped() {
    let data = "\n  AQAAAAAAAA\r\n\tAAAAAAAAAAAAEAAAAB AAAA\n";
    assert_reads(xml(&format!(r#"<layer name="Höhle"><data encoding="base64" compression="">{data}</data></layer>"#)));
}

#[test]
fn unknown_and_null_fields_are_skipped() {
    assert_reads(in_json().replace("\"name\"", r#""properties": {"a": [1]}, "chunks": null, "name""#));
    assert_reads(in_xml().replace("<layer", "<future><layer/></future><layer mode=\"add\""));
}

fn compressed(compression: &str, data: &str) -> String {
    xml(&format!(r#"<layer name="Höhle"><data encoding="base64" compression="{compression}">{data}</data></layer>"#))
}

#[test]
fn gzip_and_zlib_may_have_each_others_name() {
    let gids = [1, 0, 0, 0, 1, 1];
    assert_reads(compressed("zlib", &packed(&gids, Packing::Gzip)));
    assert_reads(compressed("gzip", &packed(&gids, Packing::Zlib)));
}

#[test]
fn zstd_may_be_streamed_at_its_highest_level() {
    // The frame asks for a window of 128 MiB.
    assert_reads(compressed("zstd", "KLUv/QSIhQAAUAEAAQAAAAEAAAABADLAApG97Cc="));
}
