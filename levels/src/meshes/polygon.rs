//! From a face of any shape to triangles.

use earcut::Earcut;

use super::vector::{Point, cross, dot};
use crate::Triangle;

/// Cutting a concave face can take time that grows as the square of its corners, so their sum has a limit.
const MAX_WORK: u64 = 1 << 28;

#[derive(Default)]
pub(super) struct Cutter {
    earcut: Earcut<f64>,
    indices: Vec<u32>,
    work: u64,
}

impl Cutter {
    /// Adds two triangles fewer than there are corners, wound as the face is.
    pub(super) fn cut(&mut self, corners: &[Point], triangles: &mut Vec<Triangle>) -> Result<(), String> {
        let fan = corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]);
        let normal = fan.clone().map(area).fold([0.0; 3], |sum, part| [0, 1, 2].map(|axis| sum[axis] + part[axis]));
        // A fan covers the face exactly unless one of its triangles folds back.
        if fan.clone().all(|triangle| dot(area(triangle), normal) >= 0.0) {
            triangles.extend(fan);
            return Ok(());
        }

        self.work += (corners.len() as u64).pow(2);
        if self.work > MAX_WORK {
            return Err("there are too many large concave faces; export the mesh as triangles".into());
        }
        let facing = (0..3).max_by(|&a, &b| normal[a].abs().total_cmp(&normal[b].abs())).unwrap_or(0);
        let flat = |corner: &Point| [(facing + 1) % 3, (facing + 2) % 3].map(|axis| corner[axis] - corners[0][axis]);
        self.earcut.earcut(corners.iter().map(flat), &[], &mut self.indices);

        let ears = self.indices.as_chunks::<3>().0.iter().map(|ear| ear.map(|index| corners[index as usize]));
        let ears =
            ears.map(|[a, b, c]| if area([a, b, c])[facing] * normal[facing] < 0.0 { [a, c, b] } else { [a, b, c] });
        // Corners in a straight line give no ear. An empty triangle stands in, to keep the count that other tools give.
        triangles.extend(ears.chain(std::iter::repeat([corners[0]; 3])).take(corners.len() - 2));
        Ok(())
    }
}

/// Along the normal, and twice as long as the area.
fn area([a, b, c]: Triangle) -> Point {
    cross([0, 1, 2].map(|axis| b[axis] - a[axis]), [0, 1, 2].map(|axis| c[axis] - a[axis]))
}
