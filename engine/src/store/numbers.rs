//! A column's bytes as numbers, for those who know its type only at run time.

use bytemuck::pod_read_unaligned as read;
use lockstride_schema::{ColumnDecl, Scalar, Value};

use crate::Error;

/// Runs `$body` with `$number` naming the Rust type of a scalar.
macro_rules! with_type {
    ($scalar:expr, $number:ident => $body:expr) => {
        with_type!($scalar, $number => $body; U8 u8, I8 i8, U16 u16, I16 i16, U32 u32, I32 i32, I64 i64, F32 f32, F64 f64)
    };
    ($scalar:expr, $number:ident => $body:expr; $($variant:ident $type:ty),*) => {
        match $scalar {
            $(Scalar::$variant => { type $number = $type; $body })*
            _ => { type $number = u64; $body }
        }
    };
}

pub(crate) fn decode(scalar: Scalar, bytes: &[u8]) -> f64 {
    with_type!(scalar, Number => read::<Number>(bytes) as f64)
}

/// Unlike [`decode`], it keeps every bit of a large `u64`.
fn to_value(scalar: Scalar, bytes: &[u8]) -> Value {
    match scalar {
        Scalar::U64 | Scalar::Entity => read::<u64>(bytes).into(),
        _ => decode(scalar, bytes).into(),
    }
}

/// One row, as a list.
pub(crate) fn row_value(scalar: Scalar, bytes: &[u8]) -> Value {
    bytes.chunks_exact(scalar.size()).map(|bytes| to_value(scalar, bytes)).collect()
}

pub(crate) fn is_finite(scalar: Scalar, bytes: &[u8]) -> bool {
    !scalar.is_float() || bytes.chunks_exact(scalar.size()).all(|bytes| decode(scalar, bytes).is_finite())
}

/// The bytes of whole rows.
pub(crate) fn encode(column: &ColumnDecl, numbers: &[f64]) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::with_capacity(numbers.len() * column.scalar.size());
    for &number in numbers {
        column.refusal(number).map_or(Ok(()), |cause| Err(invalid(column, &cause)))?;
        with_type!(column.scalar, Number => bytes.extend((number as Number).to_ne_bytes()));
    }
    Ok(bytes)
}

/// Whether a host may write these bytes to the column.
pub(crate) fn check_bytes(column: &ColumnDecl, bytes: &[u8]) -> Result<(), Error> {
    if column.read_only {
        return Err(invalid(column, "the column is read-only"));
    }
    if !bytes.len().is_multiple_of(column.stride()) {
        let cause = format!("a row is {} x {}, and what was given is not whole rows", column.width, column.scalar);
        return Err(invalid(column, &cause));
    }
    let [least, most] = column.range.unwrap_or([f64::MIN, f64::MAX]).map(|bound| column.scalar.bound(bound));
    with_type!(column.scalar, Number => {
        let mut numbers = bytes.chunks_exact(size_of::<Number>()).map(|bytes| read::<Number>(bytes) as f64);
        let allowed = |number: &f64| (*number >= least) & (*number <= most);
        // With no early exit, the usual case vectorises.
        if numbers.clone().fold(true, |all, number| all & allowed(&number)) {
            return Ok(());
        }
        let cause = numbers.find(|number| !allowed(number)).and_then(|number| column.refusal(number));
        Err(invalid(column, &cause.unwrap_or_default()))
    })
}

fn invalid(column: &ColumnDecl, cause: &str) -> Error {
    Error::Invalid(format!("`{}`: {cause}", column.name))
}

pub(super) fn read_all(scalar: Scalar, bytes: &[u8], numbers: &mut [f64]) {
    assert_eq!(bytes.len(), numbers.len() * scalar.size(), "there is a number for each cell");
    with_type!(scalar, Number => {
        let cells: &[Number] = bytemuck::cast_slice(bytes);
        #[allow(clippy::unnecessary_cast, reason = "it is for every type")]
        numbers.iter_mut().zip(cells).for_each(|(number, cell)| *number = *cell as f64);
    });
}

pub(super) fn write_all(scalar: Scalar, numbers: &[f64], bytes: &mut [u8]) {
    assert_eq!(bytes.len(), numbers.len() * scalar.size(), "there is a number for each cell");
    with_type!(scalar, Number => {
        let cells: &mut [Number] = bytemuck::cast_slice_mut(bytes);
        cells.iter_mut().zip(numbers).for_each(|(cell, number)| *cell = *number as Number);
    });
}
