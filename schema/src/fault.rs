use std::fmt;

/// One thing wrong with some input: the file, the place in it and the cause, as far as each is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    file: Option<String>,
    position: Option<(usize, usize)>,
    path: String,
    message: String,
}

impl Fault {
    /// A fault with no place. [`Value::fault`](crate::Value::fault) makes one that has a place.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }

    /// A fault of a whole file.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        Self(Box::new(Parts { file: Some(file.into()), message: message.into(), ..Parts::default() }))
    }

    /// The file's name.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line and column, both counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    /// The way to the value, such as `entities[2].position`. Empty for the whole document.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The cause, with a suggestion where one is near.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn at(mut self, position: (usize, usize)) -> Self {
        self.0.position = Some(position);
        self
    }

    pub(crate) fn with_path(mut self, path: String) -> Self {
        self.0.path = path;
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file(), self.position()) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        if !self.path().is_empty() {
            write!(f, "{}: ", self.path())?;
        }
        f.write_str(self.message())
    }
}

impl std::error::Error for Fault {}

/// The faults found so far, so that all of them can be reported at once.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Faults(Vec<Fault>);

impl Faults {
    /// Faults past this many are dropped: placing one takes a pass over its file, and nobody reads on.
    pub const MAX: usize = 50;

    /// Adds a fault, unless it is there already.
    pub fn push(&mut self, fault: Fault) {
        if !self.is_full() && !self.0.contains(&fault) {
            self.0.push(fault);
        }
    }

    /// Takes in the faults of a result, and hands its value on.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Faults>>) -> Option<T> {
        result.map_err(|faults| faults.into().0.into_iter().for_each(|fault| self.push(fault))).ok()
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
