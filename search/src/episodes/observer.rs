//! Columns of the players, gathered into a row of `f32`s for each episode.

use std::ops::Range;

use bytemuck::cast_slice;
use lockstride_engine::{ColumnDecl, Error, Scalar, Table};

use super::cohorts::Seat;

/// A column, or one of its numbers, and its place in an observation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// As the task has it.
    pub name: String,
    /// Where its numbers are in an episode's row.
    pub place: Range<usize>,
    /// The least and the most that they may be: the column's range, or else that of its type.
    pub bounds: [f32; 2],
    column: String,
    /// The first of the column's numbers that it has.
    first: usize,
}

impl Field {
    /// `offset` is where it begins in a row.
    pub(super) fn find(table: &Table, name: &str, offset: usize) -> Result<Self, Error> {
        let (column, index) = match name.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some((column, index)) => (column, Some(index)),
            None => (name, None),
        };
        let (declared, _) = table.bytes(column)?;
        let width = declared.width;
        let refusal = || Error::Invalid(format!("`{name}`: the numbers of `{column}` are from 0 to {}", width - 1));
        let index =
            index.map(|index| index.parse().ok().filter(|index| *index < width).ok_or_else(refusal)).transpose()?;
        let place = offset..offset + index.map_or(width, |_| 1);
        Ok(Self {
            name: name.into(),
            place,
            bounds: bounds(declared),
            column: column.into(),
            first: index.unwrap_or(0),
        })
    }

    /// The first of its numbers in any row of a table, with all its precision.
    pub(super) fn exact<'a>(&self, table: &Table, scratch: &'a mut Vec<f64>) -> impl Fn(usize) -> f64 + use<'a> {
        let width = self.read_all(table, scratch);
        let first = self.first;
        move |row| scratch[row * width + first]
    }

    /// Its whole column, whatever the type. Gives the width.
    fn read_all(&self, table: &Table, numbers: &mut Vec<f64>) -> usize {
        let width = self.column_of(table).0.width;
        numbers.resize(table.len() * width, 0.0);
        table.read_numbers(&self.column, 0..table.len(), numbers);
        width
    }

    fn column_of<'a>(&self, table: &'a Table) -> (&'a ColumnDecl, &'a [u8]) {
        table.bytes(&self.column).expect("it was found in this table")
    }
}

fn bounds(column: &ColumnDecl) -> [f32; 2] {
    let span = (1_u128 << (8 * column.scalar.size())) as f64;
    let of_type = match column.scalar {
        Scalar::F32 | Scalar::F64 => [f64::MIN, f64::MAX],
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => [-span / 2.0, span / 2.0 - 1.0],
        _ => [0.0, span - 1.0],
    };
    column.range.unwrap_or(of_type).map(|bound| Scalar::F32.bound(bound) as f32)
}

/// Some [`Field`]s of every episode.
#[derive(Clone, Debug)]
pub struct Observations {
    fields: Vec<Field>,
    numbers: Vec<f32>,
    scratch: Vec<f64>,
}

impl Observations {
    /// The most numbers of all the episodes together, which take 4 GiB.
    const MAX_NUMBERS: usize = 1 << 30;

    pub(super) fn new(table: &Table, names: &[String], count: usize) -> Result<Self, Error> {
        let mut all = Self { fields: Vec::new(), numbers: Vec::new(), scratch: Vec::new() };
        for name in names {
            all.fields.push(Field::find(table, name, all.width())?);
        }
        let width = all.width();
        if width.saturating_mul(count) > Self::MAX_NUMBERS {
            return Err(Error::Invalid(format!("{count} observations of {width} numbers take more than 4 GiB")));
        }
        all.numbers = vec![0.0; width * count];
        Ok(all)
    }

    /// What a row holds, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The numbers in a row.
    pub fn width(&self) -> usize {
        self.fields.last().map_or(0, |field| field.place.end)
    }

    /// A row for each episode, end to end.
    pub fn numbers(&self) -> &[f32] {
        &self.numbers
    }

    pub(super) fn read(&mut self, table: &Table, seats: &[Seat]) {
        let stride = self.width();
        for field in &self.fields {
            let (column, bytes) = field.column_of(table);
            let gather = Gather { field, width: column.width, stride, seats, out: &mut self.numbers };
            match column.scalar {
                Scalar::U8 => gather.run(bytes, f32::from),
                Scalar::F32 => gather.run(cast_slice(bytes), |number: f32| number),
                Scalar::F64 => gather.run(cast_slice(bytes), |number: f64| number as f32),
                _ => {
                    field.read_all(table, &mut self.scratch);
                    gather.run(&self.scratch, |number| number as f32);
                }
            }
        }
    }
}

/// A copy of one field for some seats.
struct Gather<'a> {
    field: &'a Field,
    /// Of the column.
    width: usize,
    /// Of `out`.
    stride: usize,
    seats: &'a [Seat],
    out: &'a mut [f32],
}

impl Gather<'_> {
    /// A short loop of unknown length spends most of its time on getting started, so each copy has a fixed one.
    fn run<T: Copy>(self, column: &[T], convert: impl Fn(T) -> f32) {
        match self.field.place.len() {
            1 => self.in_runs::<1, T>(column, convert),
            2..4 => self.in_runs::<2, T>(column, convert),
            4..16 => self.in_runs::<4, T>(column, convert),
            _ => self.in_runs::<16, T>(column, convert),
        }
    }

    /// The field has at least `N` numbers. Its last run may overlap the one before.
    fn in_runs<const N: usize, T: Copy>(self, column: &[T], convert: impl Fn(T) -> f32) {
        let len = self.field.place.len();
        for start in (0..len).step_by(N).map(|start| start.min(len - N)) {
            let column = &column[self.field.first + start..];
            let out = &mut self.out[self.field.place.start + start..];
            for seat in self.seats {
                let cells: [T; N] = column[seat.row * self.width..][..N].try_into().expect("they are so many");
                out[seat.episode * self.stride..][..N].copy_from_slice(&cells.map(&convert));
            }
        }
    }
}
