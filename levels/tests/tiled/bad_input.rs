//! Bad files are refused with the file, the place and the cause.

use lockstride_levels::{MAX_FILE_BYTES, read_tiles};

use crate::round_trip::{Packing, packed};
use crate::support::*;

const MAX_FILE_PARTS: usize = 1 << 21;
const MAX_NESTING: usize = 32;

#[track_caller]
fn assert_refused(file: impl AsRef<[u8]>, parts: &[&str]) {
    let message = try_load(file).unwrap_err().to_string();
    assert!(message.starts_with("cave.map:"), "{message}");
    assert_says(&message, parts);
}

fn with_data(attributes: &str, text: &str) -> String {
    xml(&format!(r#"<layer name="Ground"><data {attributes}>{text}</data></layer>"#))
}

#[test]
fn missing_file_is_named() {
    let error = read_tiles("gone.tmx".as_ref(), &|_| Err(std::io::ErrorKind::NotFound.into())).unwrap_err();
    assert_says(&error.to_string(), &["gone.tmx", "not found"]);
}

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        assert_refused(xml("").replace("orthogonal", orientation), &[orientation]);
        assert_refused(json("", "").replace("orthogonal", orientation), &[orientation]);
    }
}

#[test]
fn other_files_are_not_taken_for_maps() {
    assert_refused(" \n", &["empty"]);
    for file in ["v 0 0 0", TILESET, r#"{"type": "tileset"}"#, r#"{"kits": []}"#, "[]"] {
        assert_refused(file, &["not a Tiled map"]);
    }
}

#[test]
fn no_file_of_another_format_is_quoted() {
    for private in [
        "PRIVATE",
        "<PRIVATE/>",
        "<PRIVATE></a>",
        "<map><PRIVATE></map>",
        "<map width='PRIVATE'/>",
        "<template><a PRIVATE:b=''/></template>",
        r#""PRIVATE""#,
        r#"{"type": "PRIVATE"}"#,
        r#"{"orientation": "PRIVATE", "layers": []}"#,
        r#"{"layers": "PRIVATE", "tiles": "PRIVATE", "object": "PRIVATE"}"#,
        r#"{"object": {"name": "PRIVATE"}}"#,
        r#"{"jsonVersion": "PRIVATE"}"#,
    ] {
        let as_map = try_load(private).unwrap_err().to_string();
        let objects = r#"<objectgroup><object template="note"/><object gid="1"/></objectgroup>"#;
        let map = xml(&format!(r#"<tileset firstgid="1" source="note"/>{objects}"#));
        let level = try_files(&[("cave.tmx", map.as_str()), ("note", private)]).unwrap();
        assert_eq!(level.warnings().len(), 2, "{private}");
        let said = format!("{as_map} {:?} {:?}", level.warnings(), level.markers());
        assert!(!said.contains("PRIVATE"), "{said}");
    }
}

#[test]
fn null_is_no_number() {
    for key in ["x", "y", "width", "height", "rotation", "gid"] {
        let layer = format!(r#"{{"type": "objectgroup", "objects": [{{"{key}": null}}]}}"#);
        assert_refused(json("", &layer), &[&format!("\"{key}\" is null")]);
    }
    assert_refused(json("", r#"{"type": "group", "offsetx" : null}"#), &["\"offsetx\" is null"]);
    assert_refused(json(r#"{"firstgid": null}"#, ""), &["\"firstgid\" is null"]);
}

#[test]
fn a_single_backslash_in_a_path_is_explained() {
    assert_refused(json(r#"{"source": "sets\main.tsx"}"#, ""), &["`/` in a path"]);
}

#[test]
fn syntax_errors_give_line_and_column() {
    assert_refused("<map tilewidth='1'>\n  <layer></map>", &["cave.map:2:10: "]);
    assert_refused("<map tilewidth='1'>\n<layer>\n12", &["cave.map:3:3: ", "ends"]);
    assert_refused(xml("\n <layer offsetx=\"left\"/>"), &["cave.map:2:2: ", "offsetx", "\"left\""]);
    assert_refused("{\"layers\": [], \"tilewidth\": 1,\n\"width\": [", &["cave.map:2:10: ", "number"]);
}

#[test]
fn impossible_sizes_are_refused() {
    for (from, to, says) in [
        (r#" width="3""#, r#" width="-3""#, "negative"),
        (r#" width="3""#, r#" width="0""#, "no cells"),
        (r#" width="3""#, r#" width="2.5""#, "whole"),
        (r#" width="3""#, r#" width="1e300""#, "too large"),
        (r#" width="3""#, r#" width="NaN""#, "finite"),
        (r#" width="3""#, "", "width is missing"),
        (r#"width="3" height="2""#, r#"width="4000000000" height="4000000000""#, "limit"),
        (r#"tilewidth="16""#, r#"tilewidth="0""#, "tilewidth"),
    ] {
        assert_refused(xml("").replace(from, to), &[says]);
    }
    assert_refused(xml(&layer("Ground", r#"width="100000" height="100000""#, "1")), &["\"Ground\"", "limit"]);
}

#[test]
fn data_of_the_wrong_length_is_refused() {
    assert_refused(with_data(r#"encoding="csv""#, "1,2,,4,5,6"), &["layer \"Ground\"", "need 6", "are 5"]);
    assert_refused(with_data(r#"encoding="csv""#, ""), &["need 6", "are 0"]);
    assert_refused(with_data("", &"<tile/>".repeat(7)), &["need 6", "are more"]);
    assert_refused(with_data(r#"encoding="base64""#, "AAAAAAA="), &["middle of a tile"]);
    assert_refused(infinite_xml(&layer("Ground", "", &chunk(-2, 4, "1"))), &["chunk (-2, 4)", "need 2"]);
}

#[test]
fn undecodable_data_is_refused() {
    assert_refused(with_data(r#"encoding="csv""#, "1,x"), &["value 2", "\"x\""]);
    assert_refused(with_data(r#"encoding="csv""#, "4294967296"), &["32 bits"]);
    assert_refused(with_data(r#"encoding="hex""#, "00"), &["\"hex\""]);
    assert_refused(with_data(r#"encoding="base64""#, "!!!!"), &["not base64"]);
    for compression in ["gzip", "zlib", "zstd", "lzma"] {
        assert_refused(with_data(&format!(r#"encoding="base64" compression="{compression}""#), "AAAA"), &[compression]);
    }
}

#[test]
fn decompression_stops_at_the_expected_size() {
    for packing in [Packing::Gzip, Packing::Zlib, Packing::Zstd] {
        let attributes = format!(r#"encoding="base64" compression="{}""#, packing.compression());
        assert_refused(with_data(&attributes, &packed(&vec![0; 1 << 18], packing)), &["are more"]);
    }
}

#[test]
fn chunks_are_counted_before_any_is_decoded() {
    let huge = |x| format!(r#"<chunk x="{x}" y="0" width="8192" height="8192">not even data</chunk>"#);
    assert_refused(infinite_xml(&layer("Ground", "", &[0, 8192, 16384].map(huge).concat())), &["together", "limit"]);
}

#[test]
fn overlapping_chunks_are_refused() {
    assert_refused(infinite_xml(&layer("A", "", &[chunk(1, 0, "1,1"), chunk(0, 0, "1,1")].concat())), &["overlaps"]);
}

#[test]
fn far_away_things_are_refused() {
    assert_refused(infinite_xml(&layer("Ground", "", &chunk(1 << 20, 0, "1,1"))), &["beyond"]);
    assert_refused(xml(&layer("Ground", r#"offsetx="1e300""#, "1,1,1,1,1,1")), &["offset"]);
    assert_refused(xml(r#"<objectgroup><object name="hero" x="1e308" width="1e308"/></objectgroup>"#), &["\"hero\""]);
}

#[test]
fn groups_nest_to_the_limit_and_no_further() {
    let in_xml = |depth| xml(&("<group>".repeat(depth) + &"</group>".repeat(depth)));
    let in_json = |depth| json("", &(r#"{"type": "group", "layers": ["#.repeat(depth) + &"]}".repeat(depth)));
    for nested in [&in_xml as &dyn Fn(usize) -> String, &in_json] {
        load(nested(MAX_NESTING));
        assert_refused(nested(MAX_NESTING + 1), &["nest deeper"]);
        assert_refused(nested(50_000), &["limit"]);
    }
}

#[test]
fn deep_nesting_in_what_is_skipped_does_no_harm() {
    load(xml(&("<properties>".repeat(50_000) + &"</properties>".repeat(50_000))));
    load(json("", "").replacen('{', &format!(r#"{{"properties": {}{},"#, "[".repeat(50_000), "]".repeat(50_000)), 1));
}

#[test]
fn entities_are_not_expanded() {
    assert_refused(format!(r#"<!DOCTYPE map [<!ENTITY a "aaaa">]>{}"#, xml("&a;")), &["entities"]);
}

#[test]
fn long_name_cannot_be_multiplied_without_end() {
    let objects =
        format!(r#"<objectgroup name="{}">{}</objectgroup>"#, "a".repeat(1 << 16), "<object/>".repeat(1 << 16));
    assert_refused(xml(&objects), &["names", "limit"]);
}

#[test]
fn file_of_too_many_parts_is_refused_before_it_is_parsed() {
    let many = |part: &str| part.repeat(MAX_FILE_PARTS);
    for file in [xml(&many("<layer/>")), xml(&many("=")), json("", &many("{},")), json("", &many("[],"))] {
        assert_refused(file, &["more than the limit"]);
    }
}

#[test]
fn file_of_too_many_bytes_is_refused() {
    let error = read_tiles("vast.tmx".as_ref(), &|_| Ok(vec![0; MAX_FILE_BYTES as usize + 1])).unwrap_err();
    assert_says(&error.to_string(), &["vast.tmx", "larger than the limit"]);
}

#[test]
fn points_of_outlines_count_as_parts() {
    for point in ["0,0 ", "0&#44;0 "] {
        let object = format!("<object><polygon points = '{}'/></object>", point.repeat(MAX_FILE_PARTS));
        assert_refused(xml(&format!("<objectgroup>{object}</objectgroup>")), &["limit", "points"]);
    }
}

#[test]
fn tag_has_a_limit_on_its_attributes() {
    let tag = |count| xml(&format!("\n <a{}/>", (0..count).map(|n| format!(r#" a{n}='">'"#)).collect::<String>()));
    load(tag(128));
    assert_refused(tag(129), &["cave.map:2:2: ", "128 attributes"]);
    load(xml(&format!(r#"<property value="{0}">{0}</property>"#, "a='b' ".repeat(200))));
}

#[test]
fn file_has_a_limit_on_its_namespaces() {
    let tags = |count| xml(&(0..count).map(|n| format!(r#"<a xmlns:a{n}="b"/>"#).repeat(2)).collect::<String>());
    load(tags(32));
    assert_refused(tags(33), &["32 namespaces"]);
}

#[test]
fn brackets_in_json_text_are_not_parts_and_hide_none() {
    let named = |name: &str, more: &str| json("", &format!(r#"{{"type": "group", "name": "{name}", "a": [{more}0]}}"#));
    load(named(&format!(r#"\"{}"#, "[".repeat(MAX_FILE_PARTS)), ""));
    assert_refused(named(r#"\"gridTiles\":[\\"#, &"{},".repeat(MAX_FILE_PARTS)), &["more than the limit"]);
}

#[test]
fn nameless_layers_in_deep_groups_cannot_be_multiplied_without_end() {
    let nested = ["<group>".repeat(MAX_NESTING), "<imagelayer/>".repeat(250_000), "</group>".repeat(MAX_NESTING)];
    assert_refused(xml(&nested.concat()), &["names", "limit"]);
}

#[test]
fn tilesets_and_templates_are_read_only_up_to_a_limit_on_them_all() {
    let objects: String = (0..10).map(|n| format!(r#"<object template="{n}.tx"/>"#)).collect();
    let map = xml(&format!("<objectgroup>{objects}</objectgroup>"));
    let wordy = || format!("<template><object/>{}</template>", "=".repeat(MAX_FILE_PARTS - 3)).into_bytes();
    let vast = || vec![0; MAX_FILE_BYTES as usize + 1];
    for (template, reads, unit) in [(&wordy as &dyn Fn() -> Vec<u8>, 3, "parts"), (&vast, 2, "bytes")] {
        let calls = std::cell::Cell::new(0);
        let read = |_: &std::path::Path| {
            Ok(if calls.replace(calls.get() + 1) == 0 { map.clone().into_bytes() } else { template() })
        };
        let levels = read_tiles("cave.tmx".as_ref(), &read).unwrap();
        assert_eq!(calls.get(), 1 + reads);
        assert_says(levels[0].warnings().last().unwrap(), &["9.tx", "together", unit]);
    }
}
