use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::value::EXACT;

const MAX_NAME_LENGTH: usize = 100;

/// The type of the numbers in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the Rust types of those names")]
pub enum Scalar {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F32,
    F64,
    /// An entity's handle in 64 bits, or 0 for none.
    Entity,
}

impl Scalar {
    /// Bytes in one number.
    pub const fn size(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 | Self::Entity => 8,
        }
    }

    /// Whether it holds fractions.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// Whether it can hold the number; a float may round it.
    #[doc(hidden)]
    pub fn holds(self, number: f64) -> bool {
        let [least, most] = match self {
            Self::U8 => [0.0, u8::MAX.into()],
            Self::I8 => [i8::MIN.into(), i8::MAX.into()],
            Self::U16 => [0.0, u16::MAX.into()],
            Self::I16 => [i16::MIN.into(), i16::MAX.into()],
            Self::U32 => [0.0, u32::MAX.into()],
            Self::I32 => [i32::MIN.into(), i32::MAX.into()],
            // 2^53 itself may be a rounded 2^53 + 1.
            Self::U64 | Self::Entity => [0.0, (EXACT - 1) as f64],
            Self::I64 => [-((EXACT - 1) as f64), (EXACT - 1) as f64],
            Self::F32 => [f32::MIN.into(), f32::MAX.into()],
            Self::F64 => [f64::MIN, f64::MAX],
        };
        (least..=most).contains(&number) && (self.is_float() || number.fract() == 0.0)
    }

    /// A bound for numbers of this type. An `f32` rounds it as it rounds them, so that 0.1 is still at most 0.1.
    #[doc(hidden)]
    pub fn bound(self, number: f64) -> f64 {
        if self == Self::F32 { (number as f32).clamp(f32::MIN, f32::MAX).into() } else { number }
    }

    pub(crate) fn refusal(self, number: f64) -> Option<String> {
        (!self.holds(number)).then(|| format!("{number:?} does not fit the type {self}"))
    }
}

/// The name it has in a game file.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_ascii_lowercase())
    }
}

/// All that a tool needs to know of a column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ColumnDecl {
    /// The name with its major version, such as `platformer.velocity@1`.
    pub name: String,
    /// The type of each number.
    #[serde(rename = "type")]
    pub scalar: Scalar,
    /// Numbers in each row.
    pub width: usize,
    /// What a new row holds: `width` numbers.
    pub default: Vec<f64>,
    /// The least and the most that a host may write.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<[f64; 2]>,
    /// Whether only systems may write it.
    pub read_only: bool,
    /// The registry whose entries its numbers are indexes of, if any. In a signed type, -1 stands for no entry.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub indexes: String,
    /// Whether it costs nothing while it is all zeros: snapshots, hashes and saves then leave it out. That suits a
    /// feature which most games do not use. Its default must be 0, and a released column cannot change this.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub lazy: bool,
    /// The id of the kit or mod that declared it, or `game`, or `engine`.
    pub owner: String,
    /// The unit of its numbers, if they have one.
    pub unit: String,
    /// What it holds.
    pub description: String,
}

impl ColumnDecl {
    /// The widest column.
    pub const MAX_WIDTH: usize = 256;

    /// A writable column of zeros.
    pub fn new(name: impl Into<String>, scalar: Scalar, width: usize) -> Self {
        Self {
            name: name.into(),
            scalar,
            width,
            default: vec![0.0; width.min(Self::MAX_WIDTH)],
            range: None,
            read_only: false,
            indexes: String::new(),
            lazy: false,
            owner: String::new(),
            unit: String::new(),
            description: String::new(),
        }
    }

    /// Bytes in each row.
    pub fn stride(&self) -> usize {
        self.scalar.size() * self.width
    }

    /// What is wrong with this declaration, if anything, and the key that is to blame.
    #[doc(hidden)]
    pub fn flaw(&self) -> Option<(&'static str, String)> {
        if let Some(cause) = self.name.split('@').next().and_then(excess_length) {
            return Some(("name", cause));
        }
        if !is_versioned_name(&self.name) {
            let rule = "a letter, then letters, digits, `_`, `-` and `.`, then a major version, as in `game.health@1`";
            return Some(("name", format!("a column's name is {rule}")));
        }
        if !(1..=Self::MAX_WIDTH).contains(&self.width) {
            return Some(("width", format!("must be from 1 to {}, not {}", Self::MAX_WIDTH, self.width)));
        }
        if !self.indexes.is_empty() && (self.scalar.is_float() || self.scalar == Scalar::Entity) {
            return Some(("indexes", format!("indexes are whole numbers, and the type is {}", self.scalar)));
        }
        if self.default.len() != self.width {
            return Some(("default", format!("expected one number or {}, found {}", self.width, self.default.len())));
        }
        if self.lazy && self.default.iter().any(|number| number.to_bits() != 0) {
            return Some(("default", "that of a lazy column is 0".into()));
        }
        self.default.iter().find_map(|number| self.refusal(*number)).map(|cause| ("default", cause))
    }

    /// Why this column cannot take a number, if it cannot.
    #[doc(hidden)]
    pub fn refusal(&self, number: f64) -> Option<String> {
        self.scalar.refusal(number).or_else(|| {
            let [least, most] = self.range?;
            let [low, stored, high] = [least, number, most].map(|number| self.scalar.bound(number));
            (!(low..=high).contains(&stored)).then(|| format!("must be from {least} to {most}, not {number:?}"))
        })
    }
}

fn is_versioned_name(name: &str) -> bool {
    name.split_once('@').is_some_and(|(stem, version)| {
        is_identifier(stem) && version.bytes().all(|byte| byte.is_ascii_digit()) && version.parse::<u16>().is_ok()
    })
}

/// Why the name of a kind, a column or an action is too long, if it is: a cause for a [`Fault`](crate::Fault).
pub fn excess_length(name: &str) -> Option<String> {
    let length = name.chars().count();
    (length > MAX_NAME_LENGTH)
        .then(|| format!("the name is {length} characters long, and the limit is {MAX_NAME_LENGTH}"))
}

/// Whether code can be generated for a kind or a column of this name.
pub(crate) fn is_identifier(name: &str) -> bool {
    name.len() <= MAX_NAME_LENGTH
        && name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c))
}

/// A loaded game's schema: every kind with its columns.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// In the order of their tables.
    pub kinds: Vec<KindLayout>,
}

/// The columns and actions of one kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct KindLayout {
    /// The kind's name.
    pub name: String,
    /// The most entities its table holds.
    pub capacity: usize,
    /// Its columns, the handles first.
    pub columns: Vec<ColumnDecl>,
    /// The names of its buttons, from bit 0 up.
    pub buttons: Vec<String>,
    /// The names of its axes, in order.
    pub axes: Vec<String>,
}
