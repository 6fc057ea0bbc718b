/// A failed look-up among a million names must not cost a million edit distances.
const MAX_COMPARED: usize = 4096;

/// The message for a name that is not among the `known` ones: it suggests the nearest, or else lists them.
///
/// ```
/// let message = lockstride_schema::unknown("action", "jmup", ["move_x", "jump"]);
/// assert_eq!(message, "unknown action `jmup`; did you mean `jump`?");
/// ```
pub fn unknown(what: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = Names::default();
    known.into_iter().take(MAX_COMPARED).for_each(|name| names.push(name.as_ref()));
    names.refuse(what, name)
}

/// Keeps the work out of [`unknown`], of which each caller has a copy.
#[derive(Default)]
struct Names(Vec<String>);

impl Names {
    #[inline(never)]
    fn push(&mut self, name: &str) {
        self.0.push(name.into());
    }

    #[inline(never)]
    fn refuse(self, what: &str, name: &str) -> String {
        const LISTED: usize = 16;
        let name = shortened(name);
        let known = self.0;
        #[cfg(not(target_family = "wasm"))]
        if let Some(twin) = known.iter().find(|known| differs_in_accents(&name, known)) {
            let how = "whose accents are in another Unicode normalisation form";
            return format!("unknown {what} `{name}`; did you mean `{twin}`, {how}?");
        }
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
}

/// Keeps a message readable, and the edit distance cheap, whatever was typed.
pub(crate) fn shortened(text: &str) -> String {
    const LONGEST: usize = 80;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Two such names look the same. A web page is spared the tables.
#[cfg(not(target_family = "wasm"))]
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
