//! Classes and properties, and the usual markings among them.

use crate::{Properties, Property, Tile};

/// The words that mark a thing. Where it has several, the first of these decides.
const MARKINGS: [(&str, Tile); 5] = [
    ("hazard", Tile::Hazard),
    ("spike", Tile::Hazard),
    ("goal", Tile::Goal),
    ("ladder", Tile::Ladder),
    ("oneway", Tile::OneWay),
];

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
    let words = words(name);
    MARKINGS.into_iter().find(|(term, _)| has_term(&words, term)).map(|(_, tile)| tile)
}

/// Whether a name holds any of some terms, which are in lower case with no spaces.
pub(crate) fn mentions(name: &str, terms: &[&str]) -> bool {
    let words = words(name);
    terms.iter().any(|term| has_term(&words, term))
}

/// A term lies within one word, or starts with one: `StoneWay` does not say one-way. Nor does `NoLadder` say ladder.
fn has_term(words: &[String], term: &str) -> bool {
    let is_denied = |index: usize| index > 0 && ["no", "non", "not"].contains(&words[index - 1].as_str());
    let starts_at =
        |index: usize| words[index..].iter().flat_map(|word| word.bytes()).take(term.len()).eq(term.bytes());
    (0..words.len()).any(|index| (words[index].contains(term) || starts_at(index)) && !is_denied(index))
}

/// In lower case. A word ends at whatever is not a letter, and before a capital that follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for letter in name.chars().take(LONGEST_NAME) {
        match words.last_mut() {
            _ if !letter.is_ascii_alphabetic() => {}
            Some(word)
                if previous.is_ascii_uppercase() || (previous.is_ascii_lowercase() && letter.is_ascii_lowercase()) =>
            {
                word.push(letter.to_ascii_lowercase());
            }
            _ => words.push(letter.to_ascii_lowercase().into()),
        }
        previous = letter;
    }
    words
}
