//! Whether triangles are watertight.

use lockstride_levels::Triangle;

/// The most triangles from the start that make up closed surfaces: each edge is run as often one way as the other.
///
/// An edge adds to a sum what its reverse takes away, so no corners need to be welded or sorted.
pub(super) fn prefix(triangles: &[Triangle]) -> usize {
    let mut sum = 0_u64;
    let mut closed = 0;
    for (index, triangle) in triangles.iter().enumerate() {
        // Adding zero makes the two zeros one corner.
        let [a, b, c] = triangle.map(|corner| corner.iter().fold(0, |hash, part| mix(hash, (part + 0.0).to_bits())));
        for [from, to] in [[a, b], [b, c], [c, a]] {
            sum = sum.wrapping_add(mix(from, to)).wrapping_sub(mix(to, from));
        }
        if sum == 0 {
            closed = index + 1;
        }
    }
    closed
}

/// A hash of two numbers that depends on their order.
fn mix(first: u64, second: u64) -> u64 {
    let product =
        u128::from(first ^ 0x9e37_79b9_7f4a_7c15) * u128::from(second.rotate_left(32) ^ 0xbf58_476d_1ce4_e5b9);
    (product >> 64) as u64 ^ product as u64
}
