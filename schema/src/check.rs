//! Range checks for `#[serde(deserialize_with = "…")]`, so that a number out of range is reported at its place.
//!
//! ```
//! use lockstride_schema::{Value, check};
//!
//! #[derive(Debug, serde::Deserialize)]
//! struct Settings {
//!     #[serde(deserialize_with = "check::within::<0, 100, _, _>")]
//!     speed: f64,
//! }
//!
//! let fault = r#"{"speed": -1}"#.parse::<Value>()?.read::<Settings>().unwrap_err();
//! assert_eq!(fault.to_string(), "JSON:1:2: speed: must be from 0 to 100, not -1");
//! # Ok::<(), lockstride_schema::Fault>(())
//! ```

use serde::de::{Deserialize, Deserializer, Error};

/// A number, or an `Option`, an array or a `Vec` of numbers. It is not for other crates to implement.
pub trait Numbers {
    /// The first number that is not from `min` to `max`.
    #[doc(hidden)]
    fn first_outside(&self, min: f64, max: f64) -> Option<f64>;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Numbers for $number {
            fn first_outside(&self, min: f64, max: f64) -> Option<f64> {
                Some(*self as f64).filter(|number| !(min..=max).contains(number))
            }
        }
    )*};
}
numbers!(f32, f64, i32, u32, i64, u64);

impl<T: Numbers> Numbers for Option<T> {
    fn first_outside(&self, min: f64, max: f64) -> Option<f64> {
        self.as_ref()?.first_outside(min, max)
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn first_outside(&self, min: f64, max: f64) -> Option<f64> {
        self.iter().find_map(|item| item.first_outside(min, max))
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn first_outside(&self, min: f64, max: f64) -> Option<f64> {
        self.iter().find_map(|item| item.first_outside(min, max))
    }
}

/// Reads numbers from `MIN` to `MAX`.
///
/// # Errors
/// If one is outside.
pub fn within<'de, const MIN: i64, const MAX: i64, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Numbers,
{
    between(deserializer, MIN as f64, MAX as f64)
}

/// Reads lengths: numbers from 0.001 to `MAX`. Anything shorter would drown in the solvers' tolerances.
///
/// # Errors
/// If one is outside.
pub fn length<'de, const MAX: i64, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Numbers,
{
    between(deserializer, 0.001, MAX as f64)
}

#[inline(never)]
fn between<'de, D, T>(deserializer: D, min: f64, max: f64) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Numbers,
{
    let value = T::deserialize(deserializer)?;
    match value.first_outside(min, max) {
        Some(number) => Err(D::Error::custom(out_of_range(number, min, max))),
        None => Ok(value),
    }
}

#[cold]
fn out_of_range(number: f64, min: f64, max: f64) -> String {
    format!("must be from {min} to {max}, not {}", crate::Value::from(number))
}
