//! The triangles of one part of a mesh.

use super::accessor::{Accessor, Accessors};
use super::raw;
use super::transform::Transform;
use crate::Triangle;
use crate::meshes::checked_corner;

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

pub(super) struct Primitive {
    positions: Accessor<3>,
    indices: Option<Accessor<1>>,
    mode: Mode,
    pub(super) triangles: u32,
}

impl Primitive {
    /// `None` if it has no triangles.
    pub(super) fn open(primitive: &raw::Primitive, accessors: &mut Accessors<'_>) -> Result<Option<Self>, String> {
        let mode = match primitive.mode.map_or(4, |mode| mode.0) {
            0..4 => return Ok(None),
            4 => Mode::List,
            5 => Mode::Strip,
            6 => Mode::Fan,
            other => return Err(format!("{other} is not a mode")),
        };
        let Some(positions) = primitive.attributes.position else { return Ok(None) };
        let positions = accessors.open(positions)?;
        let indices = primitive.indices.map(|indices| accessors.open(indices)).transpose()?;
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        let triangles = match mode {
            Mode::List if corners % 3 != 0 => return Err(format!("{corners} corners do not make whole triangles")),
            Mode::List => corners / 3,
            Mode::Strip | Mode::Fan => corners.saturating_sub(2),
        };
        Ok((triangles > 0).then_some(Self { positions, indices, mode, triangles }))
    }

    pub(super) fn place(&self, transform: &Transform, triangles: &mut Vec<Triangle>) -> Result<(), String> {
        let corner = |place| checked_corner(transform.point(self.positions.get(self.vertex(place)?)));
        let mirrors = transform.mirrors();
        for n in 0..self.triangles {
            let [a, b, c] = match self.mode {
                Mode::List => [3 * n, 3 * n + 1, 3 * n + 2],
                Mode::Strip => [n, n + 1 + n % 2, n + 2 - n % 2],
                Mode::Fan => [0, n + 1, n + 2],
            };
            // A mirror turns a solid inside out, unless the corners go round the other way.
            let [b, c] = if mirrors { [c, b] } else { [b, c] };
            triangles.push([corner(a)?, corner(b)?, corner(c)?]);
        }
        Ok(())
    }

    fn vertex(&self, place: u32) -> Result<u32, String> {
        let vertex = self.indices.as_ref().map_or(place, |indices| indices.get(place)[0] as u32);
        if vertex >= self.positions.count {
            return Err(format!("index {place} is {vertex}, and there are {} positions", self.positions.count));
        }
        Ok(vertex)
    }
}
