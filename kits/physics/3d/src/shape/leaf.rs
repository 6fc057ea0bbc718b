use glam::DVec3;

use crate::wide::{lanes, point};

/// Up to eight triangles, ready for vector code.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Leaf {
    /// In whole metres, so that round numbers stay exact.
    pub(crate) anchor: DVec3,
    /// A bit for each lane that holds a triangle.
    pub(crate) used: u8,
    /// A bit for each that faced down, and was turned over.
    pub(crate) flipped: u8,
    /// A bit for each that bounds a solid.
    pub(crate) solid: u8,
    /// A bit for each that has no front or back.
    pub(crate) loose: u8,
    _padding: [u8; 4],
    /// The x, y and z of each corner, relative to the anchor, and of the normal.
    pub(crate) rows: [[[f32; 8]; 3]; 4],
}

impl Leaf {
    pub(super) fn new(triangles: impl Iterator<Item = [DVec3; 3]> + Clone, solid: u8, loose: u8) -> Self {
        let (sum, count) = triangles.clone().flatten().fold((DVec3::ZERO, 0.0), |(sum, n), at| (sum + at, n + 1.0));
        let anchor = (sum / count).round();
        let mut leaf = Self { anchor, used: 0, flipped: 0, solid, loose, _padding: [0; 4], rows: Default::default() };
        for (lane, triangle) in triangles.enumerate() {
            // The normal is that of the rounded corners, so that the face and its edges agree.
            let [a, b, c] = triangle.map(|corner| (corner - anchor).as_vec3().as_dvec3());
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            let faces_down = normal.y < 0.0;
            for (rows, value) in
                leaf.rows.iter_mut().zip(if faces_down { [a, c, b, -normal] } else { [a, b, c, normal] })
            {
                [rows[0][lane], rows[1][lane], rows[2][lane]] = value.as_vec3().into();
            }
            leaf.used |= 1 << lane;
            leaf.flipped |= u8::from(faces_down) << lane;
        }
        leaf
    }

    /// Its triangles, wound as they were given.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> + Clone + use<'_> {
        let corner = |row: usize, lane| self.anchor + point(&self.rows[row], lane).as_dvec3();
        let order = |lane: usize| if self.flipped >> lane & 1 == 1 { [0, 2, 1] } else { [0, 1, 2] };
        lanes(self.used).map(move |lane| order(lane).map(|row| corner(row, lane)))
    }
}
