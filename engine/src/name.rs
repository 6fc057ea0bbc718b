use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A text as plain data: its 64-bit FNV-1a hash. Events and hooks carry names in place of strings.
///
/// [`World::text`](crate::World::text) gives back the text of a name that the game has
/// [interned](crate::World::intern).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Name(pub(crate) u64);

impl Name {
    /// The name of a text.
    pub const fn new(text: &str) -> Self {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut rest = text.as_bytes();
        while let [byte, tail @ ..] = rest {
            hash = (hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
            rest = tail;
        }
        Self(hash)
    }

    /// The name as a number, for a column.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The name with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// The name of the empty text.
impl Default for Name {
    fn default() -> Self {
        Self::new("")
    }
}

/// The texts of names. It only grows, and no result depends on it, so it travels with snapshots but is not hashed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dictionary(Arc<BTreeMap<Name, Arc<str>>>);

impl Dictionary {
    pub(crate) fn intern(&mut self, text: &str) -> Name {
        let name = Name::new(text);
        if self.text(name).is_none() {
            Arc::make_mut(&mut self.0).insert(name, text.into());
        }
        name
    }

    pub(crate) fn text(&self, name: Name) -> Option<&str> {
        self.0.get(&name).map(AsRef::as_ref).or((name == Name::default()).then_some(""))
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(AsRef::as_ref)
    }

    pub(crate) fn learn_from(&mut self, other: &Self) {
        if !Arc::ptr_eq(&self.0, &other.0) {
            other.0.values().for_each(|text| _ = self.intern(text));
        }
    }
}
