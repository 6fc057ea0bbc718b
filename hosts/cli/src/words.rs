//! Numbers as people read them.

use indicatif::HumanCount;

/// `1 body` or `10,000 bodies`.
pub(crate) fn count(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(number), if number == 1 { one } else { many })
}

/// `12,345` or `67.8 million`.
pub(crate) fn large(number: f64) -> String {
    if number < 1e6 { HumanCount(number as u64).to_string() } else { format!("{:.1} million", number / 1e6) }
}

/// A time in the unit that suits it.
pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        1e-3.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.2} µs", seconds * 1e6),
    }
}

/// `(4.50, 55.00)`.
pub(crate) fn place(position: &[f64]) -> String {
    format!("({})", Vec::from_iter(position.iter().map(|part| format!("{part:.2}"))).join(", "))
}

pub(crate) fn mebibytes(bytes: usize) -> String {
    format!("{} MiB", large(bytes.div_ceil(1 << 20) as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_take_the_unit_that_suits_them() {
        assert_eq!([count(1, "body", "bodies"), count(10_000, "body", "bodies")], ["1 body", "10,000 bodies"]);
        assert_eq!([large(12_345.6), large(67_800_000.0)], ["12,345", "67.8 million"]);
        assert_eq!([duration(2.5), duration(0.0125), duration(3e-7)], ["2.50 s", "12.50 ms", "0.30 µs"]);
    }
}
