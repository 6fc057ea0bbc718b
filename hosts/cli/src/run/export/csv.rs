//! CSV, for programs and for spreadsheets.

use std::io::{self, Write};

use csv::{Writer, WriterBuilder};
use lockstride::Scalar;

use super::sheet::{Cell, Heading, Sheet};
use crate::out_file::Destination;

/// What spreadsheets and data frames read as a boolean, a number or a missing value.
const VALUE_WORDS: [&str; 9] = ["true", "false", "inf", "infinity", "nan", "na", "n/a", "none", "null"];
const CALENDAR_WORDS: &str = "january february march april may june july august september october november december \
                              monday tuesday wednesday thursday friday saturday sunday";

pub(super) struct CsvSheet {
    writer: Writer<Destination>,
    field: Vec<u8>,
}

impl CsvSheet {
    /// A heading starts with a letter and is plain ASCII, so it needs no guard.
    pub(super) fn begin(out: Destination, headings: &[Heading]) -> io::Result<Self> {
        let mut writer = WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(headings.iter().map(|heading| &heading.name))?;
        Ok(Self { writer, field: Vec::new() })
    }
}

impl Sheet for CsvSheet {
    fn add(&mut self, line: &[Cell]) -> io::Result<()> {
        for cell in line {
            self.field.clear();
            match *cell {
                Cell::Empty => {}
                Cell::Number(scalar, bytes) => write_number(&mut self.field, scalar, u64::from_le_bytes(bytes))?,
                Cell::Name(name) if !stays_text(name) => write!(self.field, "'{name}")?,
                Cell::Name(text) | Cell::Json(text) => self.field.extend(text.as_bytes()),
            }
            self.writer.write_field(&self.field)?;
        }
        Ok(self.writer.write_record(None::<&[u8]>)?)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.writer.into_inner().map_err(|error| error.into_error())?.commit()
    }
}

/// A float gets a point or an exponent, so that readers take its column for floats and keep the sign of a zero. An
/// `f32` is written as the `f64` that equals it, which is exact for readers of either width.
fn write_number(out: &mut Vec<u8>, scalar: Scalar, bits: u64) -> io::Result<()> {
    match scalar {
        Scalar::F32 => write!(out, "{:?}", f64::from(f32::from_bits(bits as u32))),
        Scalar::F64 => write!(out, "{:?}", f64::from_bits(bits)),
        Scalar::I8 => write!(out, "{}", bits as i8),
        Scalar::I16 => write!(out, "{}", bits as i16),
        Scalar::I32 => write!(out, "{}", bits as i32),
        Scalar::I64 => write!(out, "{}", bits as i64),
        _ => write!(out, "{bits}"),
    }
}

/// Formulas, numbers and most dates start with something other than a letter. The rest are words such as `TRUE`, or
/// have digits after a month or a currency: `Sept2`, `okt 5`, `USD 5`.
fn stays_text(name: &str) -> bool {
    let word = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_value = VALUE_WORDS.iter().any(|value| name.trim_end().eq_ignore_ascii_case(value));
    let may_be_date_or_money = name.contains(char::is_numeric) && (word.chars().count() <= 3 || is_in_calendar(word));
    !(word.is_empty() || is_value || may_be_date_or_money)
}

fn is_in_calendar(word: &str) -> bool {
    CALENDAR_WORDS.split(' ').any(|whole| whole.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
}

#[cfg(test)]
mod tests {
    use super::stays_text;

    #[test]
    fn what_a_spreadsheet_would_convert_is_guarded() {
        let formulas = ["=1+1", "+a", "-a", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", "'quoted", "#N/A", ""];
        let numbers = ["007", "1e5", ".5", "(5)", "$5", "50%", "USD 5", "TRUE", "false ", "NaN", "Inf", "null", "N/A"];
        let dates = ["2024-01-02", "1/2", "12:30", "Mar1", "SEPT2", "March 1", "okt 5", "Monday, 1 May"];
        for name in formulas.iter().chain(&numbers).chain(&dates) {
            assert!(!stays_text(name), "{name:?}");
        }
    }

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["player", "player2", "enemy_07", "may", "marcher 1", "Zoë", "玩家", "a=b", "platformer.landed"]
        {
            assert!(stays_text(name), "{name:?}");
        }
    }
}
