use super::Contents;
use crate::{Error, Table, Value};

/// How the indexes in a save map to those of the game that loads it. A mod that adds a mode, say, moves those after it.
pub struct Renumbering<'a> {
    pub(super) saved: &'a Contents,
    pub(super) registries: Vec<Moves<'a>>,
}

/// What has become of the entries of one registry.
pub(super) struct Moves<'a> {
    pub(super) name: &'a str,
    /// The registry's own index.
    pub(super) index: usize,
    /// The new index of each saved entry.
    pub(super) entries: Vec<u32>,
    /// See [`Renumbering::former_entries`].
    pub(super) former: Option<Vec<Option<&'a Value>>>,
}

impl Renumbering<'_> {
    /// The present index of the entry of a registry that had `index` in the saved game.
    ///
    /// # Errors
    /// [`Error::Invalid`] if no entry had it.
    pub fn entry(&self, registry: &str, index: u32) -> Result<u32, Error> {
        let new = self.moves(registry).and_then(|moves| moves.entries.get(index as usize));
        new.copied().ok_or_else(|| Error::Invalid(format!("it refers to entry {index} of `{registry}`, and has none")))
    }

    /// If the game's files have changed a registry since the save: each present entry as it was then, or `None` for one
    /// that is new.
    pub fn former_entries(&self, registry: &str) -> Option<&[Option<&Value>]> {
        self.moves(registry)?.former.as_deref()
    }

    pub(crate) fn has_column(&self, kind: &str, column: &str) -> bool {
        let tables = self.saved.tables.iter().filter(|table| table.kind == kind);
        tables.flat_map(|table| &table.columns).any(|saved| saved.name == column)
    }

    fn moves(&self, registry: &str) -> Option<&Moves<'_>> {
        self.registries.iter().find(|moves| moves.name == registry)
    }

    /// What turns a saved set of a kind's buttons into the bits that they have now.
    pub fn buttons(&self, table: &Table) -> impl Fn(u64) -> u64 + use<> {
        let saved =
            self.saved.tables.iter().filter(|saved| saved.kind == table.kind()).flat_map(|saved| &saved.buttons);
        let masks =
            saved.zip(0..u64::BITS).filter_map(|(name, bit)| Some((1 << bit, table.action(name).ok()?.mask()?)));
        let moved: Vec<(u64, u64)> = masks.filter(|(old, new)| old != new).collect();
        let touched = moved.iter().fold(0, |all, (old, new)| all | old | new);
        move |bits| moved.iter().fold(bits & !touched, |all, (old, new)| if bits & old == 0 { all } else { all | new })
    }
}
