/// A failed look-up among a million names must not cost a million edit distances.
const MAX_COMPARED: usize = 4096;

/// The message for a name that is not among the `known` ones: it suggests the nearest, or else lists them.
///
/// ```
/// let message = lockstride_schema::unknown("action", "jmup", ["move_x", "jump"]);
/// assert_eq!(message, "unknown action `jmup`; did you mean `jump`?");
/// ```
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    message(what, name, &compared(known))
}

fn message(what: &str, name: &str, known: &[String]) -> String {
    let name = shortened(name);
    let help = suggestion(&name, known).unwrap_or_else(|| listing(known));
    format!("unknown {what} `{name}`; {help}")
}

/// Whether [`unknown`] has a name to suggest.
pub fn has_suggestion(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    suggestion(&shortened(name), &compared(known)).is_some()
}

fn compared(known: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut names = Vec::new();
    known.into_iter().take(MAX_COMPARED).for_each(|name| names.push(name.as_ref().to_owned()));
    names
}

fn suggestion(name: &str, known: &[String]) -> Option<String> {
    #[cfg(feature = "authoring")]
    if let Some(same) = known.iter().find(|known| differs_in_accents(name, known)) {
        return Some(format!("did you mean `{same}`, whose accents are in another Unicode normalisation form?"));
    }
    nearest(name, known).map(|near| format!("did you mean `{near}`?"))
}

fn listing(known: &[String]) -> String {
    const LISTED: usize = 16;
    if known.is_empty() {
        return "there are none".to_owned();
    }
    let more = if known.len() > LISTED { " and more" } else { "" };
    format!("there are `{}`{more}", known[..known.len().min(LISTED)].join("`, `"))
}

/// Keeps a message readable, and the edit distance cheap, whatever was typed.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Two such names look the same.
#[cfg(feature = "authoring")]
fn differs_in_accents(name: &str, known: &str) -> bool {
    use unicode_normalization::UnicodeNormalization;

    name != known && name.nfd().eq(known.nfd())
}

fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let name = name.to_ascii_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 4);
    let distance = |known: &String| strsim::osa_distance(&name, &shortened(known).to_ascii_lowercase());
    let typo = known.iter().min_by_key(|known| distance(known)).filter(|known| distance(known) <= allowed);
    typo.or_else(|| known.iter().find(|known| name.len() > 3 && known.to_ascii_lowercase().contains(&name)))
}
