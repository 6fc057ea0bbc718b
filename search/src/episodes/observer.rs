//! Columns of the players, gathered into a row of `f32`s for each episode.

use std::ops::Range;

use bytemuck::cast_slice;
use lockstride_engine::{ColumnDecl, Error, Scalar, Simd, Table};
use lockstride_spatial::lanes;
use lockstride_spatial::lanes::fearless_simd::{Level, dispatch};

use super::cells::spread;
use super::spans::Span;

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

/// Some [`Field`]s of every episode. As `f32`s they make a row for each.
#[derive(Clone, Debug)]
pub struct Observations {
    fields: Vec<Field>,
    /// For each field.
    kept: Vec<Kept>,
    count: usize,
    scratch: Vec<f64>,
    level: Level,
}

/// A field's numbers, episode by episode.
#[derive(Clone, Debug)]
enum Kept {
    /// Most of an observation is codes. They are widened only on the way out, so that a step stays in the CPU's cache.
    Bytes(Vec<u8>),
    Floats(Vec<f32>),
}

impl Observations {
    /// The most numbers of all the episodes together, which take 4 GiB.
    const MAX_NUMBERS: usize = 1 << 30;
    /// The rows that are written field by field before the next, which the first-level cache holds.
    const BLOCK: usize = 128;

    pub(super) fn new(table: &Table, names: &[String], count: usize) -> Result<Self, Error> {
        let level = lanes::level(Simd::default()).unwrap_or_else(lanes::portable);
        let mut all = Self { fields: Vec::new(), kept: Vec::new(), count, scratch: Vec::new(), level };
        for name in names {
            all.fields.push(Field::find(table, name, all.width())?);
        }
        let width = all.width();
        if width.saturating_mul(count) > Self::MAX_NUMBERS {
            return Err(Error::Invalid(format!("{count} observations of {width} numbers take more than 4 GiB")));
        }
        all.kept.extend(all.fields.iter().map(|field| match field.column_of(table).0.scalar {
            Scalar::U8 => Kept::Bytes(vec![0; field.place.len() * count]),
            _ => Kept::Floats(vec![0.0; field.place.len() * count]),
        }));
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

    /// All the rows, end to end.
    pub fn to_vec(&self) -> Vec<f32> {
        let mut numbers = vec![0.0; self.count * self.width()];
        self.write(0, &mut numbers);
        numbers
    }

    /// Fills `out` with the rows from that of an episode on.
    ///
    /// # Panics
    /// If it holds a part of a row, or more rows than there are.
    pub fn write(&self, first_episode: usize, out: &mut [f32]) {
        if !out.is_empty() {
            let width = self.width();
            assert!(out.len().is_multiple_of(width), "{} numbers are no whole rows of {width}", out.len());
            dispatch!(self.level, _simd => self.write_blocks(first_episode, out));
        }
    }

    #[inline(always)]
    fn write_blocks(&self, first_episode: usize, out: &mut [f32]) {
        let width = self.width();
        for (out, first) in out.chunks_mut(Self::BLOCK * width).zip((first_episode..).step_by(Self::BLOCK)) {
            let rows = out.len() / width;
            for (Field { place, .. }, kept) in self.fields.iter().zip(&self.kept) {
                let cells = first * place.len()..(first + rows) * place.len();
                match kept {
                    Kept::Bytes(bytes) => spread(&bytes[cells], out, width, place.clone()),
                    Kept::Floats(floats) => spread(&floats[cells], out, width, place.clone()),
                }
            }
        }
    }

    pub(super) fn read(&mut self, table: &Table, spans: &[Span]) {
        for (field, kept) in self.fields.iter().zip(&mut self.kept) {
            let (column, bytes) = field.column_of(table);
            let gather = Gather { field, width: column.width, spans };
            match (kept, column.scalar) {
                (Kept::Bytes(kept), _) => gather.run(bytes, kept, |code| code),
                (Kept::Floats(kept), Scalar::F32) => gather.run(cast_slice(bytes), kept, |number: f32| number),
                (Kept::Floats(kept), Scalar::F64) => gather.run(cast_slice(bytes), kept, |number: f64| number as f32),
                (Kept::Floats(kept), _) => {
                    field.read_all(table, &mut self.scratch);
                    gather.run(&self.scratch, kept, |number| number as f32);
                }
            }
        }
    }
}

/// A copy of one field from its column, for some episodes.
struct Gather<'a> {
    field: &'a Field,
    /// Of the column.
    width: usize,
    spans: &'a [Span],
}

impl Gather<'_> {
    fn run<S: Copy, T>(&self, column: &[S], kept: &mut [T], convert: impl Fn(S) -> T) {
        let len = self.field.place.len();
        for span in self.spans {
            let cells = &column[span.row * self.width..][..span.len * self.width];
            let out = kept[span.episode * len..][..span.len * len].iter_mut();
            if len == self.width {
                out.zip(cells).for_each(|(number, cell)| *number = convert(*cell));
            } else {
                out.zip(cells.chunks_exact(self.width)).for_each(|(one, row)| *one = convert(row[self.field.first]));
            }
        }
    }
}
