//! What the loading of a save tells of the parts that it could not keep as they were.

/// The most names in one note.
const MOST_NAMES: usize = 100;

#[derive(Default)]
pub(super) struct Notes(pub(super) Vec<String>);

impl Notes {
    /// Names what the game has lost, if anything. `nouns` are the singular and the plural.
    pub(super) fn dropped<'a>(&mut self, nouns: [&str; 2], names: impl IntoIterator<Item = &'a str>) {
        let names = Vec::from_iter(names);
        if !names.is_empty() {
            let noun = nouns[usize::from(names.len() > 1)];
            self.0.push(format!("dropped the {noun} {}, which the game no longer has", list(&names)));
        }
    }
}

pub(super) fn list(names: &[impl AsRef<str>]) -> String {
    let shown = Vec::from_iter(names.iter().take(MOST_NAMES).map(|name| format!("`{}`", name.as_ref())));
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
