//! The game schema: the union of the kinds and columns that kits, the game file and mods declare.

use std::collections::BTreeMap;

use lockstride_schema::{ColumnDecl, Fault, Faults, GameFile, KindLayout, Value, unknown};

use crate::input::{axis_column, buttons_column};
use crate::store::{MAX_COLUMNS, MAX_ROWS, check_memory};
use crate::{HANDLE, Input, Table};

const MAX_KINDS: usize = 256;
const LEAST_DEFAULT_CAPACITY: usize = 1024;

#[derive(Default)]
pub(super) struct Kinds {
    layouts: Vec<KindLayout>,
    /// For each name of a column, in order: the kind that was first to get it, and its place there.
    firsts: Vec<[usize; 2]>,
}

impl Kinds {
    pub(super) fn add(&mut self, name: &str) -> Result<(), String> {
        if self.find(name).is_ok() {
            return Err(format!("the kind `{name}` is declared twice"));
        }
        if self.layouts.len() == MAX_KINDS {
            return Err(format!("a game has at most {MAX_KINDS} kinds"));
        }
        let mut kind = KindLayout::default();
        let mut handle = HANDLE.declare();
        handle.read_only = true;
        handle.owner = "engine".into();
        handle.description = "The row's entity.".into();
        kind.name = name.into();
        kind.columns = vec![handle];
        self.layouts.push(kind);
        Ok(())
    }

    pub(super) fn add_column(&mut self, kind: &str, column: ColumnDecl) -> Result<(), String> {
        let name = &column.name;
        if let Some((key, cause)) = column.flaw() {
            return Err(format!("the column `{name}`: {key}: {cause}"));
        }
        let at = |&[kind, place]: &[usize; 2]| &self.layouts[kind].columns[place];
        let first = self.firsts.binary_search_by(|first| at(first).name.cmp(name));
        let namesake = first.ok().map(|index| at(&self.firsts[index]));
        if let Some(other) = namesake.filter(|it| (it.scalar, it.width) != (column.scalar, column.width)) {
            return Err(format!(
                "`{}` declares `{name}` as {} x {}, and a name has one type",
                other.owner, other.width, other.scalar
            ));
        }
        let index = self.index_of(kind)?;
        let columns = &mut self.layouts[index].columns;
        match columns.iter().find(|other| other.name == *name) {
            Some(other) => {
                return Err(format!("`{}` has given the kind `{kind}` the column `{name}` already", other.owner));
            }
            None if columns.len() == MAX_COLUMNS => return Err(format!("a kind has at most {MAX_COLUMNS} columns")),
            None => columns.push(column),
        }
        if let Err(place) = first {
            self.firsts.insert(place, [index, columns.len() - 1]);
        }
        Ok(())
    }

    pub(super) fn add_actions(
        &mut self,
        kind: &str,
        buttons: &[&str],
        axes: &[&str],
        owner: &str,
    ) -> Result<(), String> {
        let layout = self.find(kind)?;
        let mut columns = Vec::new();
        if layout.buttons.is_empty() && layout.axes.is_empty() {
            columns.push(buttons_column());
        }
        for (name, is_axis) in buttons.iter().map(|name| (name, false)).chain(axes.iter().map(|name| (name, true))) {
            if layout.buttons.iter().chain(&layout.axes).any(|known| known == name) {
                return Err(format!("the kind `{kind}` has the action `{name}` already"));
            }
            columns.extend(is_axis.then(|| axis_column(name)));
            if is_axis { &mut layout.axes } else { &mut layout.buttons }.push(name.to_string());
        }
        if layout.buttons.len() > Input::MAX_BUTTONS || layout.axes.len() > Input::MAX_AXES {
            return Err(format!("a kind has at most {} buttons and {} axes", Input::MAX_BUTTONS, Input::MAX_AXES));
        }
        columns.into_iter().try_for_each(|mut column| {
            column.owner = owner.into();
            self.add_column(kind, column)
        })
    }

    /// The axis has just been added.
    pub(super) fn make_lazy(&mut self, kind: &str, axis: &str) -> Result<(), String> {
        let name = axis_column(axis).name;
        self.find(kind)?.columns.iter_mut().filter(|column| column.name == name).for_each(|it| it.lazy = true);
        Ok(())
    }

    pub(super) fn add_from(&mut self, file: &GameFile, faults: &mut Faults) {
        for (column, place) in &file.content.columns {
            if faults.is_full() {
                break;
            }
            let written = place.at("kind");
            let choices = || written.as_str().unwrap_or_default().split('|').map(str::trim);
            let kinds = Vec::from_iter(choices().filter(|kind| self.layouts.iter().any(|known| known.name == *kind)));
            if kinds.is_empty() {
                faults.keep(self.index_of(choices().next().unwrap_or_default()).map_err(|cause| written.fault(cause)));
            }
            let added = kinds.into_iter().try_for_each(|kind| self.add_column(kind, column.clone()));
            faults.keep(added.map_err(|cause| place.at("name").fault(cause)));
        }
    }

    /// Nothing is allocated until the sizes are known to keep to the limits.
    pub(super) fn into_tables(
        mut self,
        file: &GameFile,
        count: impl Fn(&Value) -> Result<usize, Fault>,
        faults: &mut Faults,
    ) -> Result<Vec<Table>, Fault> {
        let listed = listed_counts(file, count);
        for kind in &mut self.layouts {
            let listed = listed.get(kind.name.as_str()).copied().unwrap_or(0);
            if listed > MAX_ROWS {
                let cause = format!(
                    "these are {listed} of the kind `{}`, and a kind holds at most {MAX_ROWS} entities",
                    kind.name
                );
                return Err(file.root.at("entities").fault(cause));
            }
            kind.capacity = listed.saturating_mul(2).clamp(LEAST_DEFAULT_CAPACITY, MAX_ROWS);
        }
        faults.keep_each(&file.capacity, |(name, capacity)| {
            let set = self.find(name).map(|kind| kind.capacity = *capacity as usize);
            set.map_err(|cause| file.root.at("capacity").at(name).fault(cause))
        });
        let blame = |error| file.root.get("capacity").unwrap_or(file.root.at("entities")).fault(error);
        check_memory(self.layouts.iter().map(|kind| (kind, kind.capacity))).map_err(blame)?;
        let tables = self.layouts.into_iter().map(|kind| {
            let column_of =
                |axis: &String| kind.columns.iter().position(|column| column.name == axis_column(axis).name);
            let axes = kind.axes.iter().filter_map(column_of).collect();
            Table::new(kind, axes).map_err(blame)
        });
        tables.collect()
    }

    fn find(&mut self, name: &str) -> Result<&mut KindLayout, String> {
        self.index_of(name).map(|index| &mut self.layouts[index])
    }

    fn index_of(&self, name: &str) -> Result<usize, String> {
        let names = || self.layouts.iter().map(|kind| &kind.name);
        names().position(|known| known == name).ok_or_else(|| unknown("kind", name, names()))
    }
}

/// Faulty items count as nothing here, and are reported when they are spawned.
fn listed_counts(file: &GameFile, read_count: impl Fn(&Value) -> Result<usize, Fault>) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for item in &file.entities {
        let count: &mut usize = counts.entry(item.at("kind").as_str().unwrap_or_default()).or_default();
        *count = count.saturating_add(read_count(item).unwrap_or(0));
    }
    counts
}
