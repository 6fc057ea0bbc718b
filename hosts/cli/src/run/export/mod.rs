//! `--export`: one table, with a line for each entity after each tick and one for each event.

mod arrow;
mod csv;
mod sheet;

use std::io;
use std::iter::repeat_n;
use std::path::Path;

use lockstride::{ColumnDecl, Entity, Event, Fault, Game, Scalar, Table};

use self::arrow::ArrowSheet;
use self::csv::CsvSheet;
use super::watch::Watch;
use crate::Failure;
use crate::out_file::OutFile;
use sheet::{Cell, Heading, Sheet};

/// An export that has been checked, and not yet begun.
pub(super) struct Plan {
    place: OutFile,
    format: Format,
}

enum Format {
    Arrow,
    Csv,
}

impl Plan {
    pub(super) fn new(path: &Path, has_content: bool) -> Result<Self, Fault> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("arrow" | "feather") => Format::Arrow,
            Some("csv") => Format::Csv,
            _ => return Err(Fault::new("--export: the file's name must end in `.arrow`, `.feather` or `.csv`")),
        };
        if !has_content {
            return Err(Fault::new("--export: choose what to export with `--watch` or `--events`"));
        }
        Ok(Self { place: OutFile::new(path)?, format })
    }

    pub(super) fn begin(self, game: &Game, watch: &Watch) -> Result<Export, Fault> {
        let columns: Vec<_> = watch.columns().iter().filter_map(|name| declaration(game, name)).collect();
        let headings = headings(&columns, watch.has_events());
        let sheet = self.place.open().and_then(|out| -> io::Result<Box<dyn Sheet>> {
            Ok(match self.format {
                Format::Arrow => Box::new(ArrowSheet::begin(out, &headings)?),
                Format::Csv => Box::new(CsvSheet::begin(out, &headings)?),
            })
        });
        let sheet = sheet.map_err(|error| self.place.fault(&error))?;
        Ok(Export { place: self.place, sheet, columns, has_events: watch.has_events() })
    }
}

/// A table that is being written. Unless it is finished, the old file stays.
pub(super) struct Export {
    place: OutFile,
    sheet: Box<dyn Sheet>,
    columns: Vec<ColumnDecl>,
    has_events: bool,
}

impl Export {
    /// Adds the rows and the events of the step just made.
    pub(super) fn record(&mut self, game: &Game, watch: &Watch) -> Result<(), Failure> {
        let rows = game.tables().iter().try_for_each(|table| self.add_rows(game, table));
        let all = rows.and_then(|()| watch.events(game).try_for_each(|event| self.add_event(game, event)));
        Ok(all.map_err(|error| self.place.fault(&error))?)
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        Ok(self.sheet.finish().map_err(|error| self.place.fault(&error))?)
    }

    fn add_rows(&mut self, game: &Game, table: &Table) -> io::Result<()> {
        let has = |column: &ColumnDecl| table.layout().columns.iter().any(|own| own.name == column.name);
        let bytes = |column: &ColumnDecl| has(column).then(|| table.bytes(&column.name).ok()).flatten();
        let sources: Vec<_> = self.columns.iter().map(bytes).collect();
        if sources.iter().all(Option::is_none) {
            return Ok(());
        }
        let mut line = Vec::new();
        for (row, &entity) in table.entities().iter().enumerate() {
            line.clear();
            line.extend(subject(game, entity, Some(table)));
            for (column, source) in self.columns.iter().zip(&sources) {
                match source {
                    Some((_, bytes)) => line.extend(numbers(column, bytes, row)),
                    None => line.extend(repeat_n(Cell::Empty, column.width)),
                }
            }
            line.extend(repeat_n(Cell::Empty, if self.has_events { 3 } else { 0 }));
            self.sheet.add(&line)?;
        }
        Ok(())
    }

    fn add_event(&mut self, game: &Game, event: Event) -> io::Result<()> {
        let entity = event.entity();
        let payload = event.payload().to_string();
        let mut line = Vec::from(subject(game, entity, game.locate(entity).ok().map(|(table, _)| table)));
        line.extend(self.columns.iter().flat_map(|column| repeat_n(Cell::Empty, column.width)));
        line.extend([Cell::count(event.seq()), Cell::Name(event.topic()), Cell::Json(&payload)]);
        self.sheet.add(&line)
    }
}

/// A name has one type and width, in whichever kinds have it.
fn declaration(game: &Game, name: &str) -> Option<ColumnDecl> {
    game.tables().iter().flat_map(|table| &table.layout().columns).find(|column| column.name == name).cloned()
}

/// A column's name has an `@`, so it is never one of the others.
fn headings(columns: &[ColumnDecl], has_events: bool) -> Vec<Heading> {
    let count = |name| Heading::new(name, Some(Scalar::U64));
    let text = |name| Heading::new(name, None);
    let mut headings = vec![count("tick"), text("entity"), count("handle"), text("kind")];
    headings.extend(columns.iter().flat_map(Heading::parts_of));
    if has_events {
        headings.extend([count("seq"), text("topic"), text("payload")]);
    }
    headings
}

/// The cells that every line starts with.
fn subject<'a>(game: &'a Game, entity: Entity, table: Option<&'a Table>) -> [Cell<'a>; 4] {
    [
        Cell::count(game.tick()),
        game.name_of(entity).map_or(Cell::Empty, Cell::Name),
        if entity == Entity::NONE { Cell::Empty } else { Cell::count(entity.to_bits()) },
        table.map_or(Cell::Empty, |table| Cell::Name(table.kind())),
    ]
}

fn numbers<'a>(column: &ColumnDecl, bytes: &'a [u8], row: usize) -> impl Iterator<Item = Cell<'a>> + use<'a> {
    let scalar = column.scalar;
    let stride = column.stride();
    bytes[row * stride..][..stride].chunks_exact(scalar.size()).map(move |bytes| Cell::number(scalar, bytes))
}
