//! Columns: read in place, and written through the game's checks.

use std::ffi::c_void;
use std::ops::Range;

use lockstride::{Entity, Game, Scalar, World};
use lockstride_host_support::ColumnView;

use crate::arguments::{array, wide_array};
use crate::game::give;
use crate::status::{Failure, guard};
use crate::{LockstrideEntity, LockstrideGame, LockstrideStatus, LockstrideText};

/// The type of the numbers in a column.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "they are the types of those names")]
pub enum LockstrideScalar {
    U8 = 0,
    I8 = 1,
    U16 = 2,
    I16 = 3,
    U32 = 4,
    I32 = 5,
    U64 = 6,
    I64 = 7,
    F32 = 8,
    F64 = 9,
    Entity = 10,
}

impl TryFrom<Scalar> for LockstrideScalar {
    type Error = String;

    fn try_from(scalar: Scalar) -> Result<Self, String> {
        Ok(match scalar {
            Scalar::U8 => Self::U8,
            Scalar::I8 => Self::I8,
            Scalar::U16 => Self::U16,
            Scalar::I16 => Self::I16,
            Scalar::U32 => Self::U32,
            Scalar::I32 => Self::I32,
            Scalar::U64 => Self::U64,
            Scalar::I64 => Self::I64,
            Scalar::F32 => Self::F32,
            Scalar::F64 => Self::F64,
            Scalar::Entity => Self::Entity,
            other => return Err(format!("C has no type for {other}")),
        })
    }
}

/// A column, in place and read-only. It shows every later step and write.
#[repr(C)]
pub struct LockstrideColumn {
    /// `rows` x `width` numbers, aligned to 64 bytes. They stay here until `lockstride_reserve`, `lockstride_load_save`
    /// or `lockstride_free`.
    pub data: *const c_void,
    /// The entities of its kind.
    pub rows: usize,
    /// The numbers in a row.
    pub width: usize,
    /// While `lockstride_epoch` gives this, all the other fields hold, and so does which entity is in which row.
    pub epoch: u64,
    /// The type of each number.
    pub scalar: LockstrideScalar,
}

fn view(world: &World, kind: LockstrideText, name: LockstrideText) -> Result<(LockstrideColumn, Scalar), Failure> {
    let ColumnView { table, declared, bytes } = ColumnView::find(world, Some(kind.read("kind")?), name.read("name")?)?;
    let scalar =
        LockstrideScalar::try_from(declared.scalar).map_err(|cause| LockstrideStatus::Invalid.because(cause))?;
    let column = LockstrideColumn {
        data: bytes.as_ptr().cast(),
        rows: table.len(),
        width: declared.width,
        epoch: world.epoch(),
        scalar,
    };
    Ok((column, declared.scalar))
}

/// Gives a column of any type. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_column(
    game: LockstrideGame,
    kind: LockstrideText,
    name: LockstrideText,
    column: Option<&mut LockstrideColumn>,
) -> LockstrideStatus {
    give(column, "column", || game.world(|world| Ok(view(world, kind, name)?.0)))
}

/// Gives a column only if it has a `LockstrideScalar` and a width. A tap may call it.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_column_as(
    game: LockstrideGame,
    kind: LockstrideText,
    name: LockstrideText,
    scalar: u32,
    width: usize,
    column: Option<&mut LockstrideColumn>,
) -> LockstrideStatus {
    give(column, "column", || {
        let (column, declared) = game.world(|world| view(world, kind, name))?;
        if (column.scalar as u32, column.width) != (scalar, width) {
            let cause = format!("`{}` is {} x {declared}, not the type asked for", name.read("name")?, column.width);
            return Err(LockstrideStatus::Invalid.because(cause));
        }
        Ok(column)
    })
}

/// Writes whole rows of a column, from `first_row` on. `size` is in bytes. It is refused if the column is read-only, or
/// a number is not finite or out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_write_bytes(
    game: LockstrideGame,
    kind: LockstrideText,
    name: LockstrideText,
    first_row: usize,
    bytes: *const c_void,
    size: usize,
) -> LockstrideStatus {
    guard(|| {
        game.change(|game| {
            let kind = kind.read("kind")?;
            let name = name.read("name")?;
            // SAFETY: C promises the bytes. If the write would change them, they are copied first.
            let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
            let copy = overlaps(game, kind, name, bytes.as_ptr_range())?.then(|| bytes.to_vec());
            Ok(game.write_bytes(kind, name, first_row, copy.as_deref().unwrap_or(bytes))?)
        })
    })
}

/// C may hand back a part of the very column that it writes.
fn overlaps(game: &Game, kind: &str, name: &str, source: Range<*const u8>) -> Result<bool, Failure> {
    let column = game.table(kind)?.bytes(name)?.1.as_ptr_range();
    Ok(source.start < column.end && column.start < source.end)
}

/// Sets one entity's row in a column of any type, with the checks of `lockstride_write_bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lockstride_set_numbers(
    game: LockstrideGame,
    entity: LockstrideEntity,
    name: LockstrideText,
    numbers: *const f64,
    count: usize,
) -> LockstrideStatus {
    guard(|| {
        // SAFETY: C promises the array. It is copied, because it may be the row that is written.
        let numbers = unsafe { wide_array(numbers, count, "numbers") }?.into_owned();
        game.change(|game| Ok(game.set_numbers(Entity::from_bits(entity), name.read("name")?, &numbers)?))
    })
}

/// Raises a kind's capacity to at least `capacity`, which moves its columns.
#[unsafe(no_mangle)]
pub extern "C" fn lockstride_reserve(game: LockstrideGame, kind: LockstrideText, capacity: usize) -> LockstrideStatus {
    guard(|| game.change(|game| Ok(game.reserve(kind.read("kind")?, capacity)?)))
}
