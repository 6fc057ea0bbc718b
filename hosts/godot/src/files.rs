//! Reads through Godot, so that `res://` works in an exported project too.

use std::io;
use std::path::Path;

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use lockstride::levels::MAX_FILE_BYTES;

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = FileAccess::open(&godot_path(path), ModeFlags::READ)
        .ok_or_else(|| io::Error::other(format!("Godot says {:?}", FileAccess::get_open_error())))?;
    // With one byte too many, the loader refuses the file and names the limit.
    let length = file.get_length().min(MAX_FILE_BYTES + 1);
    Ok(file.get_buffer(length as i64).to_vec())
}

/// Undoes what Rust's paths do to Godot's: the folder of `res://a.json` is `res:`, and a join adds only one separator.
fn godot_path(path: &Path) -> String {
    let text = path.to_string_lossy().replace('\\', "/");
    match text.split_once(":/") {
        Some((scheme @ ("res" | "user"), rest)) => format!("{scheme}://{}", rest.trim_start_matches('/')),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_beside_a_game_keeps_its_scheme() {
        let beside = |game: &str| godot_path(&Path::new(game).parent().unwrap().join("cave.tmx"));
        assert_eq!(beside("res://game.json"), "res://cave.tmx");
        assert_eq!(beside("user://mods/game.json"), "user://mods/cave.tmx");
        assert_eq!(beside("/games/game.json"), "/games/cave.tmx");
        assert_eq!(godot_path(Path::new(r"res:\maps\cave.tmx")), "res://maps/cave.tmx");
        assert_eq!(godot_path(Path::new(r"C:\maps\cave.tmx")), "C:/maps/cave.tmx");
    }
}
