/// The message for a name that is not among the `known` ones: it suggests the nearest, or else lists them.
///
/// ```
/// let message = lockstride_schema::unknown("action", "jmup", ["move_x", "jump"]);
/// assert_eq!(message, "unknown action `jmup`; did you mean `jump`?");
/// ```
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const LISTED: usize = 16;
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let name = shortened(name);
    let help = match nearest(&name, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none".to_owned(),
        None => {
            let more = if known.len() > LISTED { " and more" } else { "" };
            format!("there are `{}`{more}", known[..known.len().min(LISTED)].join("`, `"))
        }
    };
    format!("unknown {what} `{name}`; {help}")
}

/// Keeps a message readable, and the edit distance cheap, whatever was typed.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn nearest<'a>(name: &str, known: &'a [String]) -> Option<&'a String> {
    let name = name.to_lowercase();
    let allowed = (name.chars().count() / 3).clamp(1, 4);
    let distance = |known: &String| strsim::osa_distance(&name, &shortened(known).to_lowercase());
    let typo = known.iter().min_by_key(|known| distance(known)).filter(|known| distance(known) <= allowed);
    typo.or_else(|| known.iter().find(|known| name.len() > 3 && known.to_lowercase().contains(&name)))
}
