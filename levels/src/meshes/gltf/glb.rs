//! The binary container: a header, a chunk of JSON, and chunks of other kinds.

pub(in crate::meshes) const MAGIC: &[u8] = b"glTF";

const HEADER_BYTES: usize = 12;

/// The JSON, and the buffer that is stored with it.
pub(super) fn split(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    let cut_short = |what: &str| format!("the file is cut short: it has {} bytes, and {what}", file.len());
    let (version, length) = word(file, 4).zip(word(file, 8)).ok_or_else(|| cut_short("the header alone takes 12"))?;
    match version {
        2 => {}
        ..=0xff => return Err(format!("this is GLB version {version}, and only version 2 is read")),
        // The number would spell out four characters of a text that starts with "glTF".
        _ => return Err("this is not GLB: its header has no version".into()),
    }
    let whole = file.get(..length).ok_or_else(|| cut_short(&format!("its header says {length}")))?;

    let mut json = None;
    let mut buffer = None;
    let mut start = HEADER_BYTES;
    while start < whole.len() && (json.is_none() || buffer.is_none()) {
        let chunk = word(whole, start).and_then(|length| whole.get(start + 8..)?.get(..length));
        let chunk = chunk.ok_or_else(|| format!("the chunk at byte {start} runs past the end at byte {length}"))?;
        match &whole[start + 4..start + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => buffer = buffer.or(Some(chunk)),
            _ => {}
        }
        start += 8 + chunk.len();
    }
    Ok((json.ok_or("the file has no JSON chunk")?, buffer))
}

fn word(bytes: &[u8], start: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(start..)?.first_chunk()?) as usize)
}
