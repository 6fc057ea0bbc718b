//! Reading what services answer.

use lockstride::Value;

/// Those of a list, such as a position.
pub(crate) fn numbers(list: &Value) -> Vec<f64> {
    list.as_list().unwrap_or_default().iter().filter_map(Value::as_f64).collect()
}
