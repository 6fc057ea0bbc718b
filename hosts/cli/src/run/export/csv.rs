//! CSV, for programs and for spreadsheets.

use std::io::{self, BufWriter, Write};

use lockstride::Scalar;
use lockstride_host_support::terminal::printable_json;

use super::sheet::{Cell, Heading, Sheet};
use crate::out_file::Destination;

/// What makes a cell a formula, also in full width.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// Where an import that does not split at commas ends a cell, whatever the quotes say.
const OTHER_SEPARATORS: [char; 4] = [';', '\t', '\r', '\n'];

/// The `csv` crate cannot be told to quote a field for a separator other than its own.
pub(super) struct CsvSheet(BufWriter<Destination>);

impl CsvSheet {
    /// A heading starts with a letter and holds no separator, so it needs no guard and no quotes.
    pub(super) fn begin(out: Destination, headings: &[Heading]) -> io::Result<Self> {
        let mut writer = BufWriter::with_capacity(1 << 16, out);
        let names: Vec<_> = headings.iter().map(|heading| heading.name.as_str()).collect();
        writeln!(writer, "{}", names.join(","))?;
        Ok(Self(writer))
    }
}

impl Sheet for CsvSheet {
    fn add(&mut self, line: &[Cell]) -> io::Result<()> {
        let out = &mut self.0;
        for (index, cell) in line.iter().enumerate() {
            if index > 0 {
                out.write_all(b",")?;
            }
            match *cell {
                Cell::Empty => {}
                Cell::Number(scalar, bytes) => write_number(out, scalar, u64::from_le_bytes(bytes))?,
                Cell::Name(name) if is_plain(name) => out.write_all(name.as_bytes())?,
                Cell::Name(name) => write_quoted(out, &guarded(name))?,
                Cell::Json(json) => write_quoted(out, &printable_json(json.replace(';', r"\u003b")))?,
            }
        }
        out.write_all(b"\n")
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.0.into_inner().map_err(|error| error.into_error())?.commit()
    }
}

/// A float gets a point or an exponent, so that readers take its column for floats and keep the sign of a zero. An
/// `f32` is written as the `f64` that equals it, which is exact for readers of either width.
fn write_number(out: &mut impl Write, scalar: Scalar, bits: u64) -> io::Result<()> {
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

fn write_quoted(out: &mut impl Write, text: &str) -> io::Result<()> {
    write!(out, "\"{}\"", text.replace('"', "\"\""))
}

/// Whether it is no formula, and holds nothing that any import takes for a separator.
fn is_plain(name: &str) -> bool {
    !needs_guard(name) && name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c))
}

/// The name with a `'` before it if it starts as a formula does. So has each part of it that is between two separators,
/// since that could be a whole cell. The last part runs on into the closing quote, which breaks a formula.
fn guarded(name: &str) -> String {
    let mut text = String::from(if needs_guard(name) { "'" } else { "" });
    for (index, part) in name.split_inclusive(OTHER_SEPARATORS).enumerate() {
        if index > 0 && part.strip_suffix(OTHER_SEPARATORS).is_some_and(|cell| !cell.is_empty() && needs_guard(cell)) {
            text.push('\'');
        }
        text += part;
    }
    text
}

/// An import may trim spaces and quotes. A leading `'` gets one too, so that removing the guard gives the name back, and
/// so does an empty name, to tell it from none.
fn needs_guard(text: &str) -> bool {
    let trimmed = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
    text.is_empty() || text.starts_with(['\'', '\t', '\r']) || trimmed.starts_with(FORMULA_SIGNS)
}

#[cfg(test)]
mod tests {
    use super::{guarded, is_plain};

    #[test]
    fn a_formula_is_guarded() {
        for name in ["=1+1", "+a", "-a", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", "'quoted", ""] {
            assert_eq!((is_plain(name), guarded(name)), (false, format!("'{name}")));
        }
        assert_eq!(guarded("a;=3+3;b\n@c\r\nd"), "a;'=3+3;b\n'@c\r\nd");
    }

    #[test]
    fn a_name_with_a_separator_is_only_quoted() {
        for name in ["a;=3+3", "a\t=1", "a|b", "a b", "a;;b"] {
            assert_eq!((is_plain(name), guarded(name).as_str()), (false, name));
        }
    }

    #[test]
    fn ordinary_names_are_left_alone() {
        for name in ["player", "p1", "Sept2", "enemy_07", "007", "Zoë", "玩家", "platformer.landed"] {
            assert!(is_plain(name), "{name:?}");
        }
    }
}
