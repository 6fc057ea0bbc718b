//! Classes and properties, and the usual markings among them.

use crate::{Properties, Property, Tile};

/// The words that mark a thing. Where it has several, the first of these decides.
const MARKINGS: [(&str, Tile); 6] = [
    ("hazard", Tile::Hazard),
    ("spike", Tile::Hazard),
    ("goal", Tile::Goal),
    ("ladder", Tile::Ladder),
    ("oneway", Tile::OneWay),
    ("one-way", Tile::OneWay),
];

/// The words that deny the one after them.
const NEGATIONS: [&str; 5] = ["no", "non", "not", "isnot", "hasno"];

/// Only this many characters of a name are searched, as one name can be asked about for many objects.
const LONGEST_NAME: usize = 256;

/// The class and the custom properties of a layer, a tile, an object or a collision shape.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    /// For an IntGrid value, its name. May be empty.
    pub(crate) class: String,
    pub(crate) properties: Properties,
    /// What its class or a true property says that it is.
    pub(crate) marking: Option<Tile>,
    /// What `collides` or `solid` says. False wins if they differ.
    pub(crate) collides: Option<bool>,
}

impl Label {
    pub(crate) fn new(class: &str, properties: Properties) -> Label {
        let true_names = properties.iter().filter(|(_, value)| value.as_bool() == Some(true)).map(|(name, _)| &**name);
        let markings = true_names.chain([class]).filter_map(marking_in);
        let marking = markings.min_by_key(|tile| MARKINGS.iter().position(|(_, marked)| marked == tile));
        let collides = properties.iter().filter_map(|(name, value)| is_collides(name, value)).min();
        Label { class: class.into(), properties, marking, collides }
    }
}

/// What a property says, if it is `collides` or `solid` and is true, false, 1 or 0.
pub(crate) fn is_collides(name: &str, value: &Property) -> Option<bool> {
    ["collides", "solid"].iter().find(|known| name.trim().eq_ignore_ascii_case(known))?;
    value.as_bool().or(value.as_number().filter(|number| [0.0, 1.0].contains(number)).map(|number| number == 1.0))
}

/// What a name marks a thing as.
pub(crate) fn marking_in(name: &str) -> Option<Tile> {
    let name = folded(name);
    MARKINGS.into_iter().find(|(term, _)| has_term(&name, term)).map(|(_, tile)| tile)
}

/// Whether a name holds any of some terms, which are in lower case.
pub(crate) fn mentions(name: &str, terms: &[&str]) -> bool {
    let name = folded(name);
    terms.iter().any(|term| has_term(&name, term))
}

/// A negation must start the name or follow punctuation, or else `VolcanoHazard` would be no hazard.
fn has_term(folded: &str, term: &str) -> bool {
    folded.match_indices(term).any(|(start, _)| {
        let before = folded[..start].split('-').rfind(|word| !word.is_empty());
        !before.is_some_and(|word| NEGATIONS.contains(&word))
    })
}

/// In lower case, with one `-` for each run of anything but letters.
fn folded(name: &str) -> String {
    let mut folded = String::new();
    for letter in name.chars().take(LONGEST_NAME) {
        if letter.is_alphabetic() {
            folded.push(letter.to_ascii_lowercase());
        } else if !folded.ends_with('-') {
            folded.push('-');
        }
    }
    folded
}
