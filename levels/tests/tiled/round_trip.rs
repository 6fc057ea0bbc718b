//! Random maps in every form that Tiled writes, whole and damaged.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use lockstride_levels::Tile;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Packing {
    Elements,
    Csv,
    Base64,
    Gzip,
    Zlib,
    Zstd,
}

const PACKINGS: [Packing; 6] =
    [Packing::Elements, Packing::Csv, Packing::Base64, Packing::Gzip, Packing::Zlib, Packing::Zstd];

impl Packing {
    pub(crate) fn compression(self) -> &'static str {
        match self {
            Packing::Gzip => "gzip",
            Packing::Zlib => "zlib",
            Packing::Zstd => "zstd",
            _ => "",
        }
    }
}

fn compressed(gids: &[u32], packing: Packing) -> Vec<u8> {
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut out = Vec::new();
    match packing {
        Packing::Gzip => GzEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut out).unwrap(),
        Packing::Zlib => ZlibEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut out).unwrap(),
        Packing::Zstd => return compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => return bytes,
    };
    out
}

pub(crate) fn packed(gids: &[u32], packing: Packing) -> String {
    match packing {
        Packing::Elements => gids.iter().map(|gid| format!(r#"<tile gid="{gid}"/>"#)).collect(),
        Packing::Csv => gids.iter().map(u32::to_string).collect::<Vec<_>>().join(","),
        _ => BASE64_STANDARD.encode(compressed(gids, packing)),
    }
}

#[derive(Clone, Debug)]
struct Sample {
    size: [usize; 2],
    gids: Vec<u32>,
    /// Where the one chunk of an infinite map is.
    chunk: Option<[i32; 2]>,
}

fn samples() -> impl Strategy<Value = Sample> {
    let gid = (0..16_u32, 0..3_u32).prop_map(|(flags, id)| flags << 28 | id);
    ([1..9_usize, 1..9], prop::collection::vec(gid, 64), prop::option::of([-40..40, -40..40]))
        .prop_map(|(size, gids, chunk)| Sample { size, gids: gids[..size[0] * size[1]].into(), chunk })
}

impl Sample {
    fn xml(&self, packing: Packing, data: &str) -> String {
        let size = format!(r#"width="{}" height="{}""#, self.size[0], self.size[1]);
        let encoding = match packing {
            Packing::Elements => String::new(),
            Packing::Csv => r#"encoding="csv""#.into(),
            _ => format!(r#"encoding="base64" compression="{}""#, packing.compression()),
        };
        let data = self.chunk.map_or(data.into(), |[x, y]| format!(r#"<chunk x="{x}" y="{y}" {size}>{data}</chunk>"#));
        format!(
            r#"<map infinite="{}" {size} tilewidth="16" tileheight="16">{TILESET}
            <group offsetx="0"><layer name="A" {size}><data {encoding}>{data}</data></layer></group>
            <objectgroup><object gid="1" x="1" rotation="30"/><object><polygon points="0,0 1,2"/></object></objectgroup>
            </map>"#,
            u8::from(self.chunk.is_some())
        )
    }

    fn json(&self, packing: Packing) -> String {
        let size = format!(r#""width": {}, "height": {}"#, self.size[0], self.size[1]);
        let (encoding, data) = match packing {
            Packing::Elements | Packing::Csv => ("csv", format!(r#""data": [{}]"#, packed(&self.gids, Packing::Csv))),
            _ => ("base64", format!(r#""data": "{}""#, packed(&self.gids, packing))),
        };
        let chunks = self.chunk.map(|[x, y]| format!(r#""chunks": [{{"x": {x}, "y": {y}, {size}, {data}}}]"#));
        format!(
            r#"{{"infinite": {}, {size}, "tilewidth": 16, "tileheight": 16, "layers": [
            {{"type": "tilelayer", "name": "A", {size}, "encoding": "{encoding}", "compression": "{}", {}}}]}}"#,
            self.chunk.is_some(),
            packing.compression(),
            chunks.unwrap_or(data)
        )
    }

    fn files(&self) -> impl Iterator<Item = String> {
        PACKINGS.into_iter().flat_map(|packing| [self.xml(packing, &packed(&self.gids, packing)), self.json(packing)])
    }

    fn filled(&self) -> Vec<[i32; 2]> {
        let filled = (0..self.gids.len()).filter(|&index| self.gids[index] << 4 != 0);
        filled.map(|index| cell(self.chunk.unwrap_or_default(), self.size[0], index)).collect()
    }
}

fn cell(origin: [i32; 2], width: usize, index: usize) -> [i32; 2] {
    [origin[0] + (index % width) as i32, origin[1] + (index / width) as i32]
}

fn use_if_it_loads(file: impl AsRef<[u8]>) {
    let _ = try_load(file).and_then(|level| level.to_map(&[("A", Tile::Solid)]));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_form_gives_the_same_cells(sample in samples()) {
        let want = sample.filled();
        prop_assume!(!want.is_empty());
        for file in sample.files() {
            let level = load(&file);
            let (map, _) = solid(&level, "A");
            let filled = (0..map.cells().len()).filter(|&index| map.cells()[index] == Tile::Solid);
            let got: Vec<_> = filled.map(|index| cell(map.origin(), map.size()[0] as usize, index)).collect();
            prop_assert_eq!(&got, &want, "{}", file);
            prop_assert_eq!(level.layers()[0].cells(), want.len() as u64);
        }
    }

    #[test]
    fn truncated_file_is_refused(sample in samples(), end: Index) {
        for file in sample.files() {
            prop_assert!(try_load(&file[..end.index(file.len())]).is_err());
        }
    }

    #[test]
    fn changed_byte_never_panics(sample in samples(), at: Index, byte: u8) {
        for mut file in sample.files().map(String::into_bytes) {
            *at.get_mut(&mut file) = byte;
            use_if_it_loads(file);
        }
    }

    #[test]
    fn extreme_number_never_panics(
        sample in samples(),
        at: Index,
        number in select(&["-1", "0", "0.5", "1e-320", "1e308", "-4294967295", "4294967295", "9223372036854775808"]),
    ) {
        for file in sample.files() {
            let is_digit = |index: usize| file.as_bytes()[index].is_ascii_digit();
            let starts: Vec<_> = (1..file.len()).filter(|&index| is_digit(index) && !is_digit(index - 1)).collect();
            let (head, tail) = file.split_at(*at.get(&starts));
            use_if_it_loads(format!("{head}{number}{}", tail.trim_start_matches(|c: char| c.is_ascii_digit())));
        }
    }

    #[test]
    fn damaged_compressed_data_never_panics(sample in samples(), at: Index, byte: u8) {
        for packing in [Packing::Gzip, Packing::Zlib, Packing::Zstd] {
            let mut bytes = compressed(&sample.gids, packing);
            *at.get_mut(&mut bytes) = byte;
            use_if_it_loads(sample.xml(packing, &BASE64_STANDARD.encode(bytes)));
        }
    }
}
