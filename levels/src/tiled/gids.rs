//! Layer data, in every encoding and compression.

use std::borrow::Cow;
use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::excerpt;
use super::raw::{self, Data, Gid, Scalar};

/// The gids in `data`, which must fill `size` exactly. The caller has checked `size` against the limits.
pub(super) fn decode<'a>(layer: &raw::Layer, data: Option<&'a Data>, size: [u64; 2]) -> Result<Cow<'a, [Gid]>, String> {
    let count = (size[0] * size[1]) as usize;
    let gids = match data {
        None => Cow::Owned(Vec::new()),
        Some(Data::Gids(gids)) => Cow::Borrowed(gids.as_slice()),
        Some(Data::Text(text)) => Cow::Owned(from_text(layer, text, count)?),
    };
    if gids.len() == count {
        return Ok(gids);
    }
    let found = if gids.len() > count { "more".into() } else { gids.len().to_string() };
    Err(format!("{} x {} tiles need {count} cells of data, but there are {found}", size[0], size[1]))
}

/// Stops one gid past `count`, which is enough to tell that there are too many.
fn from_text(layer: &raw::Layer, text: &str, count: usize) -> Result<Vec<Gid>, String> {
    match raw::given(&layer.encoding) {
        Some("csv") => from_csv(text).take(count + 1).collect(),
        Some("base64") => unpack(&from_base64(text)?, raw::given(&layer.compression), count),
        Some(other) => Err(format!("unknown encoding {}; the encodings are csv and base64", excerpt(other))),
        None => Err("the data is text, but no encoding (csv or base64) is given".into()),
    }
}

fn from_csv(text: &str) -> impl Iterator<Item = Result<Gid, String>> {
    let values = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|value| !value.is_empty());
    values.zip(1..).map(|(value, n): (_, u64)| Gid::parse(value).map_err(|cause| format!("value {n}: {cause}")))
}

fn from_base64(text: &str) -> Result<Vec<u8>, String> {
    let symbols: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    STANDARD_PAD_INDIFFERENT.decode(symbols).map_err(|cause| format!("the data is not base64: {cause}"))
}

fn unpack(bytes: &[u8], compression: Option<&str>, count: usize) -> Result<Vec<Gid>, String> {
    let gids = match compression {
        None => little_endian(bytes, count),
        // Exporters mix the two names up, and the first bytes settle it.
        Some("gzip" | "zlib") if bytes.starts_with(&[0x1f, 0x8b]) => little_endian(GzDecoder::new(bytes), count),
        Some("gzip" | "zlib") => little_endian(ZlibDecoder::new(bytes), count),
        Some("zstd") => from_zstd(bytes, count),
        Some(other) => {
            return Err(format!("unknown compression {}; the compressions are gzip, zlib and zstd", excerpt(other)));
        }
    };
    gids.map_err(|cause| format!("the {} data is damaged: {cause}", compression.unwrap_or("base64")))
}

fn from_zstd(bytes: &[u8], count: usize) -> Result<Vec<Gid>, String> {
    // The decoder runs a whole window ahead of its output, so the window needs a cap too. An encoder that does not
    // know the size in advance asks for up to 128 MiB.
    let window = (4 * count as u64).next_power_of_two().max(128 << 20);
    let mut stream = StreamingDecoder::new_with_max_window_size(bytes, window).map_err(|cause| cause.to_string())?;
    let gids = little_endian(&mut stream, count)?;
    let frame = stream.into_frame_decoder();
    match frame.get_checksum_from_data() {
        Some(sum) if gids.len() == count && Some(sum) != frame.get_calculated_checksum() => Err("bad checksum".into()),
        _ => Ok(gids),
    }
}

fn little_endian(source: impl Read, count: usize) -> Result<Vec<Gid>, String> {
    const BLOCK_BYTES: u64 = 1 << 16;
    let mut source = source.take(4 * (count as u64 + 1));
    let mut gids = Vec::new();
    let mut block = Vec::new();
    while source.by_ref().take(BLOCK_BYTES).read_to_end(&mut block).map_err(|cause| cause.to_string())? > 0 {
        let (words, []) = block.as_chunks() else { return Err("it ends in the middle of a tile id".into()) };
        gids.extend(words.iter().map(|&word| Gid(u32::from_le_bytes(word))));
        block.clear();
    }
    Ok(gids)
}
