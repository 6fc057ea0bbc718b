//! `--watch` and `--events`.

use std::collections::BTreeSet;

use lockstride::schema::unknown;
use lockstride::{Entity, Event, Fault, Faults, Game, Table, Value};

use super::line::{Line, Printer};
use crate::{Failure, console};

#[derive(Default)]
pub(super) struct Watch {
    /// In the order asked for, each once.
    columns: Vec<String>,
    topics: BTreeSet<&'static str>,
    /// False if what is watched goes only to an export.
    prints: bool,
}

impl Watch {
    pub(super) fn new(game: &Game, columns: &[String], patterns: &[String], prints: bool) -> Result<Self, Faults> {
        let (mut watch, mut faults) = (Self { prints, ..Self::default() }, Faults::default());
        for column in columns {
            if !watch.columns.contains(column) && faults.keep(check_column(game, column, prints)).is_some() {
                watch.columns.push(column.clone());
            }
        }
        for pattern in patterns {
            let topics = game.topics(pattern).map_err(|error| Fault::new(format!("--events: {error}")));
            watch.topics.extend(faults.keep(topics).unwrap_or_default());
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
        let events = self.has_events().then(|| game.events());
        events.into_iter().flatten().filter(|event| self.topics.contains(event.topic()))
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
            let (seq, topic, entity) = (event.seq(), event.topic(), game.entity_value(event.entity()));
            printer.print(&Line::Event { seq, tick: game.tick(), topic, entity, payload: event.payload() })?;
        }
        Ok(())
    }

    fn print_row(&self, game: &Game, entity: Entity, name: &str, printer: &mut Printer) -> Result<(), Failure> {
        let (table, _) = game.locate(entity)?;
        let columns = self.columns.iter().filter(|column| has(table, column));
        let values = columns.map(|column| Ok((column, game.value(entity, column)?)));
        let values = values.collect::<Result<Vec<_>, Failure>>()?;
        if values.is_empty() {
            return Ok(());
        }
        printer.print(&Line::Row { tick: game.tick(), entity: name, values: Value::object(values) })
    }
}

fn has(table: &Table, column: &str) -> bool {
    table.layout().columns.iter().any(|declared| declared.name == column)
}

fn check_column(game: &Game, column: &str, prints: bool) -> Result<(), Fault> {
    if !game.tables().iter().any(|table| has(table, column)) {
        let known = game.tables().iter().flat_map(|table| &table.layout().columns).map(|declared| &declared.name);
        return Err(Fault::new(format!("--watch: {}", unknown("column", column, known.collect::<BTreeSet<_>>()))));
    }
    if prints && !game.named().any(|(entity, _)| game.locate(entity).is_ok_and(|(table, _)| has(table, column))) {
        console::warn(format_args!("--watch: only entities with a `name` get rows, and none has `{column}` yet"));
    }
    Ok(())
}
