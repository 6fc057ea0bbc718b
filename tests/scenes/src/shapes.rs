//! What 3D scenes are built of.

use lockstride::levels::Triangle;

use crate::vector::Vector;

/// A solid box.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The least corner, before it is turned.
    pub min: [f64; 3],
    /// The greatest corner, before it is turned.
    pub max: [f64; 3],
    /// Its turn about its centre, as [`Vector::turned`] takes it.
    pub rotation: [f64; 3],
}

impl Block {
    /// One that lies along the axes.
    pub const fn new(min: [f64; 3], max: [f64; 3]) -> Self {
        Self { min, max, rotation: [0.0; 3] }
    }

    /// One that is turned about its centre.
    pub fn around(centre: Vector, size: [f64; 3], rotation: [f64; 3]) -> Self {
        let half = Vector::from(size) * 0.5;
        Self { min: (centre - half).into(), max: (centre + half).into(), rotation }
    }

    /// Its middle.
    pub fn centre(&self) -> Vector {
        (Vector::from(self.min) + self.max.into()) * 0.5
    }

    /// Half its length along each of its own axes.
    pub fn half_size(&self) -> Vector {
        (Vector::from(self.max) - self.min.into()) * 0.5
    }

    /// Its surface, facing outward.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> + use<> {
        let corners: [[f64; 3]; 8] = std::array::from_fn(|bits| {
            let corner = [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] });
            let turned = || (Vector::from(corner) - self.centre()).turned(self.rotation) + self.centre();
            // Going through the centre would round, and flush boxes would no longer be flush.
            if self.rotation == [0.0; 3] { corner } else { turned().into() }
        });
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        faces.into_iter().flat_map(move |face| quad(face.map(|corner| corners[corner])))
    }
}

/// Two triangles that share the edge from the first corner to the third.
pub fn quad([a, b, c, d]: [[f64; 3]; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}
