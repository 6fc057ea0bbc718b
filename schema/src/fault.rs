use std::fmt;
use std::sync::OnceLock;

use crate::origin::Origin;
use crate::{Source, printable};

/// One thing wrong with some input: the file, the place in it and the cause, as far as each is known.
#[derive(Clone)]
pub struct Fault(Box<Parts>);

#[derive(Clone)]
struct Parts {
    place: Place,
    message: String,
    stray_key: Option<String>,
}

/// Lines and paths take a pass over the file, so they are worked out only for the faults that someone reads.
#[derive(Clone)]
enum Place {
    /// In a value that was built in code: the key it stands under, if any.
    Key(String),
    File(String),
    Text(Source, usize),
    Value(Origin, OnceLock<String>),
}

impl Fault {
    /// A fault with no place. [`Value::fault`](crate::Value::fault) makes one that has a place.
    pub fn new(message: impl Into<String>) -> Self {
        Self::placed(Place::Key(String::new()), message.into())
    }

    /// A fault of a whole file.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self::placed(Place::File(file.into()), message.into())
    }

    /// The file's name.
    pub fn file(&self) -> Option<&str> {
        match &self.0.place {
            Place::File(name) => Some(name),
            _ => self.offset().map(|(source, _)| source.name()),
        }
    }

    /// The line and column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.offset().map(|(source, offset)| source.line_and_column(offset))
    }

    /// The way to the value, such as `entities[2].position`. Empty for the whole document.
    pub fn path(&self) -> &str {
        match &self.0.place {
            Place::Value(origin, path) => path.get_or_init(|| origin.path()),
            _ => self.key().unwrap_or_default(),
        }
    }

    /// The cause, with a suggestion where one is near.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The key, if the cause is that a type which was read has none like it. The caller may know of more keys.
    #[doc(hidden)]
    pub fn stray_key(&self) -> Option<&str> {
        self.0.stray_key.as_deref()
    }

    pub(crate) fn with_stray_key(mut self, key: &str) -> Self {
        self.0.stray_key = Some(key.into());
        self
    }

    pub(crate) fn in_text(source: &Source, offset: usize, message: impl Into<String>) -> Self {
        Self::placed(Place::Text(source.clone(), offset), message.into())
    }

    pub(crate) fn at(origin: &Origin, message: String) -> Self {
        Self::placed(Place::Value(origin.clone(), OnceLock::new()), message)
    }

    /// Names the key, if the fault has no place at all.
    pub(crate) fn or_under(mut self, key: &str) -> Self {
        if self.key() == Some("") {
            self.0.place = Place::Key(key.into());
        }
        self
    }

    fn placed(place: Place, message: String) -> Self {
        Self(Box::new(Parts { place, message, stray_key: None }))
    }

    fn key(&self) -> Option<&str> {
        if let Place::Key(key) = &self.0.place { Some(key) } else { None }
    }

    fn offset(&self) -> Option<(&Source, usize)> {
        match &self.0.place {
            Place::Text(source, offset) => Some((source, *offset)),
            Place::Value(origin, _) => Some((&origin.source, origin.offset as usize)),
            Place::Key(_) | Place::File(_) => None,
        }
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|it| (it.offset().map(|(_, offset)| offset), it.key(), it.file(), it.message()));
        a == b
    }
}

impl Eq for Fault {}

impl fmt::Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fault").field(&self.to_string()).finish()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file().map(printable), self.position()) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        if !self.path().is_empty() {
            write!(f, "{}: ", printable(self.path()))?;
        }
        f.write_str(&printable(self.message()))
    }
}

impl std::error::Error for Fault {}

/// The faults found so far, so that all of them can be reported at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Faults past this many are dropped: showing one takes a pass over its file, and nobody reads on.
    pub const MAX: usize = 50;

    /// Adds a fault, unless it is there already.
    pub fn push(&mut self, fault: Fault) {
        if !self.is_full() && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    /// Takes in the faults of a result, and hands its value on.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Faults>>) -> Option<T> {
        result.map_err(|faults| self.append(faults.into())).ok()
    }

    #[cold]
    fn append(&mut self, faults: Self) {
        faults.0.into_iter().for_each(|fault| self.push(fault));
    }

    /// Runs `check` on each item until looking for more is pointless, takes in the faults, and hands on what is sound.
    pub fn keep_each<I, T, E: Into<Faults>>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(I) -> Result<T, E>,
    ) -> Vec<T> {
        let mut sound = Vec::new();
        for item in items {
            if self.is_full() {
                break;
            } else if let Some(item) = self.keep(check(item)) {
                sound.push(item);
            }
        }
        sound
    }

    /// Whether looking for more is pointless.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MAX
    }

    /// The faults, in the order found.
    pub fn as_slice(&self) -> &[Fault] {
        &self.0
    }

    /// `Ok(value)` if nothing was found.
    ///
    /// # Errors
    /// The faults, if there are any.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Fault> for Faults {
    fn from(fault: Fault) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Faults {}
