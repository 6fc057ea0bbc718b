//! One column and its component.

use std::any::TypeId;
use std::marker::PhantomData;
use std::ops::Range;

use hecs::{Component, EntityBuilder};
use lockstride_engine::{Cell, Column, Entity, Error, Game, Table};

use crate::link::{Link, Owner};
use crate::refusals::Refusal;
use crate::twins::Twins;

/// A [`ColumnBinding`] without its types, so that a mirror can hold any mix.
pub(crate) trait Binding: Send + Sync {
    fn component(&self) -> TypeId;

    /// Whether the table has the column. The calls that take a table do nothing if it has not.
    fn check(&self, table: &Table) -> Result<(), Error>;

    /// Adds a row's component to a twin in the making.
    fn build(&self, table: &Table, row: usize, twin: &mut EntityBuilder);

    /// Copies the column into the twins that have the component, and counts them.
    fn pull(&mut self, table: &Table, owner: Owner, ecs: &mut hecs::World) -> usize;

    /// Writes the components that have changed since the last pull or push.
    fn push(&mut self, game: &mut Game, twins: &Twins, ecs: &hecs::World, refusals: &mut Vec<Refusal>);

    /// Writes the component of a twin whose entity is new, if it has one.
    fn push_new(&self, game: &mut Game, entity: Entity, twin: hecs::Entity, ecs: &hecs::World) -> Result<(), Error>;
}

pub(crate) struct ColumnBinding<T, C, Read, Write> {
    column: Column<T>,
    to_component: Read,
    to_cell: Option<Write>,
    /// By row, what each component would have written when the mirror last saw it. Comparing with this, and not with
    /// the game, keeps a stale or rounded component from passing for an edit.
    seen: Vec<T>,
    component: PhantomData<fn() -> C>,
}

impl<T: Cell, C, Read, Write> ColumnBinding<T, C, Read, Write> {
    pub(crate) fn new(column: Column<T>, to_component: Read, to_cell: Option<Write>) -> Self {
        Self { column, to_component, to_cell, seen: Vec::new(), component: PhantomData }
    }

    /// Writes a run of edited rows: at once if they have not moved and all are valid, and otherwise one by one.
    fn write(&self, rows: Range<usize>, game: &mut Game, twins: &Twins, refusals: &mut Vec<Refusal>) {
        let in_place = rows.len() > 1 && twins.are_in_place(game, rows.clone());
        if in_place && game.write(&twins.kind, self.column, rows.start, &self.seen[rows.clone()]).is_ok() {
            return;
        }
        for row in rows {
            let Some(twin) = twins.map.handles()[row] else { continue };
            let entity = twins.map.entities()[row];
            let written = twins.row_of(game, entity).and_then(|_| game.set(entity, self.column, self.seen[row]));
            refusals.extend(written.err().map(|error| (twin, error)));
        }
    }
}

impl<T, C, Read, Write> Binding for ColumnBinding<T, C, Read, Write>
where
    T: Cell,
    C: Component,
    Read: Fn(T) -> C + Send + Sync,
    Write: Fn(&C) -> T + Send + Sync,
{
    fn component(&self) -> TypeId {
        TypeId::of::<C>()
    }

    fn check(&self, table: &Table) -> Result<(), Error> {
        table.column(self.column).map(drop)
    }

    fn build(&self, table: &Table, row: usize, twin: &mut EntityBuilder) {
        if let Ok(cells) = table.column(self.column) {
            twin.add((self.to_component)(cells[row]));
        }
    }

    fn pull(&mut self, table: &Table, owner: Owner, ecs: &mut hecs::World) -> usize {
        let cells = table.column(self.column).unwrap_or_default();
        let to_component = &self.to_component;
        if let Some(to_cell) = &self.to_cell {
            // A pass of its own: one loop that stored both this and the components measured up to twice as slow.
            self.seen.clear();
            self.seen.extend(cells.iter().map(|&cell| to_cell(&to_component(cell))));
        }
        // In hecs's order, so that the writes run straight through memory.
        let archetypes = ecs.archetypes().filter_map(|all| Some((all.get::<&Link>()?, all.get::<&mut C>()?)));
        archetypes.map(|(links, mut components)| copy(cells, owner, &links, &mut components, to_component)).sum()
    }

    fn push(&mut self, game: &mut Game, twins: &Twins, ecs: &hecs::World, refusals: &mut Vec<Refusal>) {
        let Some(to_cell) = &self.to_cell else { return };
        let components = ecs.view::<&C>();
        let mut edited = 0..0;
        for (row, twin) in twins.iter() {
            let (Some(component), Some(seen)) = (components.get(twin), self.seen.get_mut(row)) else { continue };
            let cell = to_cell(component);
            if bytemuck::bytes_of(&cell) != bytemuck::bytes_of(seen) {
                *seen = cell;
                if row != edited.end {
                    self.write(std::mem::replace(&mut edited, row..row), game, twins, refusals);
                }
                edited.end += 1;
            }
        }
        self.write(edited, game, twins, refusals);
    }

    fn push_new(&self, game: &mut Game, entity: Entity, twin: hecs::Entity, ecs: &hecs::World) -> Result<(), Error> {
        match (&self.to_cell, ecs.get::<&C>(twin)) {
            (Some(to_cell), Ok(component)) => game.set(entity, self.column, to_cell(&component)),
            _ => Ok(()),
        }
    }
}

/// Sets the components of one archetype, and counts the links that are the owner's.
// Out of line, the loop keeps all that it needs in registers.
#[inline(never)]
fn copy<T: Cell, C>(
    cells: &[T],
    owner: Owner,
    links: &[Link],
    components: &mut [C],
    convert: impl Fn(T) -> C,
) -> usize {
    let mut foreign = 0;
    for (link, component) in links.iter().zip(components) {
        if link.owner != owner {
            foreign += 1;
        } else if let Some(&cell) = cells.get(link.row as usize) {
            *component = convert(cell);
        }
    }
    links.len() - foreign
}
