//! Random places on a level's floors.

use glam::DVec3;

use super::Geometry;
use crate::shape::Leaf;

impl Geometry {
    /// A point on a triangle of the level that faces up, or on any if none does. Each square metre seen from above is
    /// as likely as the next. `dice` are from 0 up to 1.
    pub(crate) fn floor_point(&self, dice: [f64; 3]) -> Option<DVec3> {
        let shape = &self.level.shape;
        let sums = shape.floor_areas.get_or_init(|| {
            let leaves = || shape.leaves.iter();
            let facing = if leaves().any(|leaf| floors(leaf, 1.0).next().is_some()) { 1.0 } else { -1.0 };
            let areas = leaves().map(|leaf| floors(leaf, facing).map(|(area, _)| area).sum::<f64>() * facing);
            let mut sum = 0.0;
            areas
                .map(|area| {
                    sum += area;
                    sum
                })
                .collect()
        });
        let total = *sums.last()?;
        let wanted = dice[0] * total.abs();
        let index = sums.partition_point(|sum| sum.abs() <= wanted);
        let mut left = sums.get(index)?.abs() - wanted;
        let (_, [a, b, c]) = floors(&shape.leaves[index], total.signum()).find(|(area, _)| {
            left -= area;
            left <= 0.0
        })?;
        let [u, v] = if dice[1] + dice[2] > 1.0 { [1.0 - dice[1], 1.0 - dice[2]] } else { [dice[1], dice[2]] };
        Some(a + (b - a) * u + (c - a) * v)
    }
}

/// The triangles that face up, or down for a `facing` of -1, with twice their areas as seen from above.
fn floors(leaf: &Leaf, facing: f64) -> impl Iterator<Item = (f64, [DVec3; 3])> {
    let areas = leaf.triangles().map(move |[a, b, c]| ((b - a).cross(c - a).y * facing, [a, b, c]));
    areas.filter(|(area, _)| *area > 1e-9)
}
