//! What a mode drains, as it is written and as a tick needs it.

use lockstride_engine::{Column, ColumnDecl, Fault, Scalar, Table, Value, math};
use lockstride_schema::{check, unknown};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// A mode starts only with enough for so many seconds, or a spent body would flicker in and out of it.
const LEAST_SECONDS: f64 = 0.25;

/// A number column that a mode drains. The mode ends when that is empty, and cannot start without enough.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Cost {
    /// The name of a column of the body with one number in a row, such as `pack.fuel@1`.
    pub column: String,
    /// What a second in the mode takes.
    #[serde(default, deserialize_with = "amount")]
    pub per_second: f64,
    /// What entering it takes.
    #[serde(default, deserialize_with = "amount")]
    pub on_enter: f64,
    /// What it cannot start without. The default is `onEnter` and a quarter of `perSecond`.
    #[serde(default, deserialize_with = "amount")]
    pub to_start: Option<f64>,
    /// What comes back in a second outside every mode that drains the column, up to the top of its `range`.
    #[serde(default, deserialize_with = "amount")]
    pub refill: f64,
    /// Whether that needs ground underfoot.
    #[serde(default)]
    pub refill_on_ground: bool,
}

/// A column that modes drain.
#[derive(Debug)]
pub(crate) struct Meter {
    pub(crate) column: String,
    /// Its number when it is empty, and when it is full.
    pub(crate) bounds: [f64; 2],
    pub(crate) is_whole: bool,
    /// What comes back in a second, in the air and on the ground.
    pub(crate) refill: [f64; 2],
    /// By the index of a mode, if this is its column. Later modes have none.
    pub(crate) drains: Vec<Option<Drain>>,
    pub(crate) reserve: Option<Reserve>,
}

/// What one mode takes from a [`Meter`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drain {
    pub(crate) per_second: f64,
    /// See [`BodyKind::defers_cost`](crate::BodyKind::defers_cost).
    pub(crate) is_deferred: bool,
}

/// A column for costs that a kit looks after, such as stamina.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reserve {
    /// What costs name.
    pub column: Column<f64>,
    /// Every payment sets this column to 0, so that the kit can wait before it gives anything back.
    pub rested: Column<f64>,
    /// What a cost's `refill` stops at, in place of the top of the column's range.
    pub full: f64,
    /// What a mode with a `perSecond` cannot start without, unless its cost has a `toStart`.
    pub to_start: f64,
}

impl Reserve {
    /// With each of its fields.
    pub fn new(column: Column<f64>, rested: Column<f64>, full: f64, to_start: f64) -> Self {
        Self { column, rested, full, to_start }
    }
}

impl Cost {
    /// `place` is where it is written.
    pub(super) fn check(&self, bodies: &Table, place: &Value) -> Result<(), Fault> {
        let name = &self.column;
        let Some(column) = self.find(bodies) else {
            let fitting = bodies.layout().columns.iter().filter(|column| flaw(column).is_none());
            let what = format!("`{}` column", bodies.kind());
            return Err(place.at("column").fault(unknown(&what, name, fitting.map(|column| &column.name))));
        };
        let [empty, full] = bounds(column);
        let (key, cause) = match flaw(column) {
            Some(flaw) => ("column", format!("a cost cannot drain `{name}`, which {flaw}")),
            None if self.refill > 0.0 && full == f64::MAX => {
                ("refill", format!("`{name}` needs a `range` to fill up to"))
            }
            None if !column.scalar.is_float() && self.on_enter.fract() != 0.0 => {
                ("onEnter", format!("`{name}` holds whole numbers"))
            }
            None if self.refill > 0.0 && self.on_enter > full - empty => {
                ("onEnter", format!("`{name}` holds at most {}, so the mode could never start", full - empty))
            }
            None => return Ok(()),
        };
        Err(place.at(key).fault(cause))
    }

    /// What a body must have above empty to start.
    pub(crate) fn least_to_start(&self, meter: &Meter) -> f64 {
        let to_go_on = match meter.reserve {
            Some(reserve) if self.per_second > 0.0 => reserve.to_start,
            _ => LEAST_SECONDS * self.per_second,
        };
        let usual = math::min(self.on_enter + to_go_on, meter.bounds[1] - meter.bounds[0]);
        math::max(self.to_start.unwrap_or(usual), self.on_enter)
    }

    fn find<'a>(&self, bodies: &'a Table) -> Option<&'a ColumnDecl> {
        bodies.layout().columns.iter().find(|column| column.name == self.column)
    }
}

impl Meter {
    /// Those of some costs, each of which comes with the index of its mode.
    pub(super) fn all<'a>(costs: impl Iterator<Item = (usize, &'a Cost)>, bodies: &Table) -> Vec<Self> {
        let mut meters: Vec<Self> = Vec::new();
        for (index, cost) in costs {
            let Some(column) = cost.find(bodies) else { continue };
            let place = meters.iter().position(|meter| meter.column == cost.column).unwrap_or_else(|| {
                meters.push(Self::new(column));
                meters.len() - 1
            });
            let Self { refill: [in_air, on_ground], drains, .. } = &mut meters[place];
            *in_air = math::max(*in_air, if cost.refill_on_ground { 0.0 } else { cost.refill });
            *on_ground = math::max(*on_ground, cost.refill);
            drains.resize(index, None);
            drains.push(Some(Drain { per_second: cost.per_second, is_deferred: false }));
        }
        meters
    }

    #[inline]
    pub(crate) fn drain(&self, mode: u32) -> Option<Drain> {
        self.drains.get(mode as usize).copied().flatten()
    }

    fn new(column: &ColumnDecl) -> Self {
        let is_whole = !column.scalar.is_float();
        Self {
            column: column.name.clone(),
            bounds: bounds(column),
            is_whole,
            refill: [0.0; 2],
            drains: Vec::new(),
            reserve: None,
        }
    }
}

fn flaw(column: &ColumnDecl) -> Option<&'static str> {
    let flaws = [
        (column.read_only, "is read-only"),
        (column.width != 1, "has several numbers in a row"),
        (column.scalar == Scalar::Entity || !column.indexes.is_empty() || column.unit == "rad", "holds no amount"),
        (column.name.starts_with("input."), "is input"),
    ];
    flaws.into_iter().find_map(|(holds, flaw)| holds.then_some(flaw))
}

/// It is empty at 0 if its range allows that. With no range, it is full as it was spawned.
fn bounds(column: &ColumnDecl) -> [f64; 2] {
    match column.range {
        Some([least, most]) if column.scalar.is_float() => [math::clamp(0.0, least, most), most],
        Some([least, most]) => [math::clamp(0.0, least.ceil(), most.floor()), most.floor()],
        None if column.default[0] > 0.0 => [0.0, column.default[0]],
        None => [0.0, f64::MAX],
    }
}

fn amount<'de, D: Deserializer<'de>, T: check::Numbers + Deserialize<'de>>(deserializer: D) -> Result<T, D::Error> {
    check::within::<0, 1_000_000_000, _, _>(deserializer)
}
