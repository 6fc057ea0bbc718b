//! Where a node puts its mesh. Only sums, products and quotients, so every platform finds the same bits.

use super::raw::Node;
use crate::meshes::vector::{Point, cross, dot};

#[derive(Clone, Copy)]
pub(super) struct Transform {
    axes: [Point; 3],
    origin: Point,
}

impl Transform {
    pub(super) const IDENTITY: Self =
        Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], origin: [0.0; 3] };

    pub(super) fn of(node: &Node) -> Result<Self, String> {
        if let Some(matrix) = &node.matrix {
            // This is where a matrix that was written row by row has its translation. An inverted one has rounding.
            if [3, 7, 11].iter().any(|&at| matrix[at].abs() > 1e-4) {
                return Err("the last row of its matrix is not 0, 0, 0, 1; glTF lists a matrix column by column".into());
            }
            let [x, y, z, origin] = [0, 4, 8, 12].map(|start| [0, 1, 2].map(|row| matrix[start + row]));
            return Ok(Self { axes: [x, y, z], origin });
        }
        let [translation, scale] = [&node.translation, &node.scale].map(|part| part.as_deref().copied());
        Ok(Self::from_parts(translation, node.rotation.as_deref().copied(), scale))
    }

    pub(super) fn from_parts(translation: Option<Point>, rotation: Option<[f64; 4]>, scale: Option<Point>) -> Self {
        let turned = rotation.map_or(Self::IDENTITY.axes, turned_axes);
        let scale = scale.unwrap_or([1.0; 3]);
        let axes = [0, 1, 2].map(|axis| turned[axis].map(|part| part * scale[axis]));
        Self { axes, origin: translation.unwrap_or([0.0; 3]) }
    }

    /// `inner`, and then this.
    pub(super) fn around(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.direction(axis)), origin: self.point(inner.origin) }
    }

    pub(super) fn point(&self, point: Point) -> Point {
        let turned = self.direction(point);
        [0, 1, 2].map(|axis| turned[axis] + self.origin[axis])
    }

    pub(super) fn mirrors(&self) -> bool {
        dot(cross(self.axes[0], self.axes[1]), self.axes[2]) < 0.0
    }

    fn direction(&self, direction: Point) -> Point {
        [0, 1, 2].map(|row| dot(self.axes.map(|axis| axis[row]), direction))
    }
}

fn turned_axes([x, y, z, w]: [f64; 4]) -> [Point; 3] {
    // A quaternion in a file is rounded, and would scale the mesh a little if it were taken for a unit.
    let square = x * x + y * y + z * z + w * w;
    let s = if square == 0.0 { 0.0 } else { 2.0 / square };
    [
        [1.0 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
        [s * (x * y - z * w), 1.0 - s * (x * x + z * z), s * (y * z + x * w)],
        [s * (x * z + y * w), s * (y * z - x * w), 1.0 - s * (x * x + y * y)],
    ]
}
