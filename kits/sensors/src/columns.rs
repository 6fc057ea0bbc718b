//! The columns. They are as wide as the kit's `config` says.

use lockstride_engine::{Cell, ColumnDecl, Repeated};

use crate::code::Code;

/// The column of each ray's distance, as `f32`s.
pub const RAYS: &str = "sensors.rays@1";
/// The column of the [`Code`] of what each ray has met.
pub const HITS: &str = "sensors.hits@1";
/// The column of the [`Code`]s of the cells round a body, row by row.
pub const WINDOW: &str = "sensors.window@1";

const CODES: &str = "0 nothing, 1 solid, 2 one-way, 3 ladder, 4 hazard, 5 goal, 6 slope or shape, 7 mover or platform";

pub(crate) fn rays(count: usize, range: f64, unit: &str) -> ColumnDecl {
    let description = format!("How far each ray goes from the body's centre, or {range} for a miss.");
    let mut column = declare::<f32>(RAYS, count, description);
    column.default.fill(range);
    column.range = Some([0.0, range]);
    column.unit = unit.into();
    column
}

pub(crate) fn hits(count: usize) -> ColumnDecl {
    codes(HITS, count, format!("What each ray meets: {CODES}, 8 body."))
}

pub(crate) fn window([width, height]: [usize; 2]) -> ColumnDecl {
    codes(WINDOW, width * height, format!("The {width} x {height} cells round the body's centre, row by row: {CODES}."))
}

fn codes(name: &'static str, count: usize, description: String) -> ColumnDecl {
    let mut column = declare::<u8>(name, count, description);
    column.range = Some([0.0, (Code::COUNT - 1) as f64]);
    column
}

fn declare<T: Cell>(name: &'static str, count: usize, description: String) -> ColumnDecl {
    let mut column = Repeated::<T>::new(name, count).declare();
    column.read_only = true;
    column.description = description;
    column
}
