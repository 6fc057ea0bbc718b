//! A 3D level as loose triangles.

/// Three corners, in metres with y up. Seen from outside a solid, they run anticlockwise.
pub type Triangle = [[f64; 3]; 3];

/// Triangles in no order and with no connections. They may be degenerate, repeated or crossing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    triangles: Vec<Triangle>,
}

impl Mesh {
    /// The triangles, as they were given.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The least and the greatest corner of the box around them, if there are any.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let mut corners = self.triangles.as_flattened().iter();
        let first = *corners.next()?;
        Some(corners.fold([first; 2], |[min, max], corner| {
            [
                [0, 1, 2].map(|axis| if corner[axis] < min[axis] { corner[axis] } else { min[axis] }),
                [0, 1, 2].map(|axis| if corner[axis] > max[axis] { corner[axis] } else { max[axis] }),
            ]
        }))
    }
}

impl From<Vec<Triangle>> for Mesh {
    fn from(triangles: Vec<Triangle>) -> Self {
        Self { triangles }
    }
}

impl From<Mesh> for Vec<Triangle> {
    fn from(mesh: Mesh) -> Self {
        mesh.triangles
    }
}
