//! Random places on a level's floors.

use glam::DVec3;

use super::Geometry;
use crate::shape::Leaf;
use crate::wide::lanes;

/// A point on a triangle of the level.
pub(crate) struct Spot {
    pub(crate) point: DVec3,
    /// Along the normal of the triangle's front, or zero if it has none.
    pub(crate) front: DVec3,
}

impl Geometry {
    /// A point on a triangle of the level that faces up, or on any if none does. Each square metre seen from above is
    /// as likely as the next. `dice` are from 0 up to 1.
    pub(crate) fn floor_point(&self, dice: [f64; 3]) -> Option<DVec3> {
        let shape = &self.level.shape;
        let sums = shape.floor_areas.get_or_init(|| {
            let has_floors = shape.leaves.iter().any(|leaf| weighed(leaf, &|front| front.y).next().is_some());
            let facing = if has_floors { 1.0 } else { -1.0 };
            running_sums(&shape.leaves, &|front| front.y * facing, facing)
        });
        let facing = sums.last()?.signum();
        pick(&shape.leaves, sums, &|front| front.y * facing, dice).map(|spot| spot.point)
    }

    /// The same on any triangle, for a level in which up may be any way.
    pub(crate) fn surface_point(&self, dice: [f64; 3]) -> Option<Spot> {
        let shape = &self.level.shape;
        let sums = shape.areas.get_or_init(|| running_sums(&shape.leaves, &DVec3::length, 1.0));
        pick(&shape.leaves, sums, &DVec3::length, dice)
    }
}

/// How likely a triangle is, from the cross product of its edges.
type Weight<'a> = &'a dyn Fn(DVec3) -> f64;

fn running_sums(leaves: &[Leaf], weight: Weight, sign: f64) -> Vec<f64> {
    let mut sum = 0.0;
    let sums = leaves.iter().map(|leaf| {
        sum += weighed(leaf, weight).map(|(weight, ..)| weight).sum::<f64>() * sign;
        sum
    });
    sums.collect()
}

fn pick(leaves: &[Leaf], sums: &[f64], weight: Weight, dice: [f64; 3]) -> Option<Spot> {
    let wanted = dice[0] * sums.last()?.abs();
    let index = sums.partition_point(|sum| sum.abs() <= wanted);
    let mut left = sums.get(index)?.abs() - wanted;
    let (_, lane, [a, b, c]) = weighed(&leaves[index], weight).find(|(weight, ..)| {
        left -= weight;
        left <= 0.0
    })?;
    let [u, v] = if dice[1] + dice[2] > 1.0 { [1.0 - dice[1], 1.0 - dice[2]] } else { [dice[1], dice[2]] };
    let front = if leaves[index].loose >> lane & 1 == 1 { DVec3::ZERO } else { (b - a).cross(c - a) };
    Some(Spot { point: a + (b - a) * u + (c - a) * v, front })
}

/// The triangles that have any weight, each with that and its lane.
fn weighed(leaf: &Leaf, weight: Weight) -> impl Iterator<Item = (f64, usize, [DVec3; 3])> {
    let triangles = lanes(leaf.used).zip(leaf.triangles());
    triangles.map(|(lane, [a, b, c])| (weight((b - a).cross(c - a)), lane, [a, b, c])).filter(|(it, ..)| *it > 1e-9)
}
