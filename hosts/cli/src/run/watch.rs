//! `--watch` and `--events`.

use lockstride::{Entity, Event, Fault, Faults, Game, Value};
use lockstride_host_support::{Subscriptions, has_column, tables_with_column};

use super::line::{Line, Printer};
use crate::{Failure, console};

#[derive(Default)]
pub(super) struct Watch {
    /// In the order asked for, each once.
    columns: Vec<String>,
    topics: Subscriptions,
    /// False if what is watched goes only to an export.
    prints: bool,
}

impl Watch {
    pub(super) fn new(game: &Game, columns: &[String], patterns: &[String], prints: bool) -> Result<Self, Faults> {
        let mut watch = Self { prints, ..Self::default() };
        let mut faults = Faults::default();
        for column in columns {
            if !watch.columns.contains(column) && faults.keep(check_column(game, column, prints)).is_some() {
                watch.columns.push(column.clone());
            }
        }
        for pattern in patterns {
            let added = watch.topics.add(game, pattern);
            faults.keep(added.map_err(|error| Fault::new(format!("--events: {error}"))));
        }
        faults.or(watch)
    }

    pub(super) fn prints(&self) -> bool {
        self.prints && (!self.columns.is_empty() || self.has_events())
    }

    pub(super) fn columns(&self) -> &[String] {
        &self.columns
    }

    pub(super) fn has_events(&self) -> bool {
        !self.topics.is_empty()
    }

    /// The watched events of the step just made.
    pub(super) fn events<'a>(&self, game: &'a Game) -> impl Iterator<Item = Event<'a>> {
        self.topics.events(game)
    }

    /// Prints the rows and the events of the step just made.
    pub(super) fn print(&self, game: &Game, printer: &mut Printer) -> Result<(), Failure> {
        if !self.prints {
            return Ok(());
        }
        if !self.columns.is_empty() {
            game.named().try_for_each(|(entity, name)| self.print_row(game, entity, name, printer))?;
        }
        for event in self.events(game) {
            let seq = event.seq();
            let topic = event.topic();
            let entity = game.entity_value(event.entity());
            printer.print(&Line::Event { seq, tick: game.tick(), topic, entity, payload: event.payload() })?;
        }
        Ok(())
    }

    fn print_row(&self, game: &Game, entity: Entity, name: &str, printer: &mut Printer) -> Result<(), Failure> {
        let (table, _) = game.locate(entity)?;
        let columns = self.columns.iter().filter(|column| has_column(table, column));
        let values = columns.map(|column| Ok((column, game.value(entity, column)?)));
        let values = values.collect::<Result<Vec<_>, Failure>>()?;
        if values.is_empty() {
            return Ok(());
        }
        printer.print(&Line::Row { tick: game.tick(), entity: name, values: Value::object(values) })
    }
}

fn check_column(game: &Game, column: &str, prints: bool) -> Result<(), Fault> {
    tables_with_column(game, column).map_err(|error| Fault::new(format!("--watch: {error}")))?;
    let has_it = |entity| game.locate(entity).is_ok_and(|(table, _)| has_column(table, column));
    if prints && !game.named().any(|(entity, _)| has_it(entity)) {
        console::warn(format_args!("--watch: only entities with a `name` get rows, and none has `{column}` yet"));
    }
    Ok(())
}
