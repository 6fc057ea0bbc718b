//! The triangles of one part of a mesh.

use super::accessor::{Accessor, Accessors};
use super::raw::{self, Whole};
use super::transform::Transform;
use crate::meshes::limits::checked_corner;
use crate::{MeshOptions, Triangle};

#[derive(Clone, Copy)]
enum Mode {
    List,
    Strip,
    Fan,
}

impl Mode {
    /// `None` for points and lines.
    fn of(primitive: &raw::Primitive) -> Result<Option<Self>, String> {
        match primitive.mode.map_or(4, |mode| mode.0) {
            0..4 => Ok(None),
            4 => Ok(Some(Self::List)),
            5 => Ok(Some(Self::Strip)),
            6 => Ok(Some(Self::Fan)),
            other => Err(format!("{other} is not a mode")),
        }
    }

    fn triangles(self, corners: u32) -> u32 {
        match self {
            Self::List => corners / 3,
            Self::Strip | Self::Fan => corners.saturating_sub(2),
        }
    }
}

/// The number of triangles, going by the `count` of an accessor.
pub(super) fn claimed(primitive: &raw::Primitive, count: impl Fn(Whole) -> u32) -> u32 {
    let corners = primitive.attributes.position.map_or(0, |positions| count(primitive.indices.unwrap_or(positions)));
    Mode::of(primitive).ok().flatten().map_or(0, |mode| mode.triangles(corners))
}

pub(super) struct Primitive {
    positions: Accessor<3>,
    indices: Option<Accessor<1>>,
    mode: Mode,
    pub(super) triangles: u32,
    /// An index of the file's materials, which may be wrong.
    pub(super) material: Option<Whole>,
}

impl Primitive {
    /// `None` if it has no triangles.
    pub(super) fn open(primitive: &raw::Primitive, accessors: &mut Accessors<'_>) -> Result<Option<Self>, String> {
        let Some(mode) = Mode::of(primitive)? else { return Ok(None) };
        let Some(positions) = primitive.attributes.position else { return Ok(None) };
        let material = raw::parsed(&primitive.material);
        // A plain copy beside the stream has lost nothing to quantisation.
        let extensions = primitive.extensions.as_ref().filter(|_| !accessors.has_view(positions));
        if let Some(draco) = extensions.map(|extensions| &extensions.draco).filter(|draco| draco.is_some()) {
            let draco = raw::parsed(draco).ok_or("its Draco extension needs a bufferView and attributes, by number")?;
            // Draco gives a list, even for a strip.
            let (positions, indices) = accessors.open_draco(&draco, positions)?;
            return Self::new(positions, Some(indices), Mode::List, material);
        }
        let positions = accessors.open(positions)?;
        let indices = primitive.indices.map(|indices| accessors.open(indices)).transpose()?;
        Self::new(positions, indices, mode, material)
    }

    fn new(
        positions: Accessor<3>,
        indices: Option<Accessor<1>>,
        mode: Mode,
        material: Option<Whole>,
    ) -> Result<Option<Self>, String> {
        let corners = indices.as_ref().map_or(positions.count, |indices| indices.count);
        if matches!(mode, Mode::List) && !corners.is_multiple_of(3) {
            return Err(format!("{corners} corners do not make whole triangles"));
        }
        let triangles = mode.triangles(corners);
        Ok((triangles > 0).then_some(Self { positions, indices, mode, triangles, material }))
    }

    pub(super) fn place(
        &self,
        transform: &Transform,
        options: &MeshOptions,
        triangles: &mut Vec<Triangle>,
    ) -> Result<(), String> {
        let corner = |place| checked_corner(options.convert(transform.point(self.positions.get(self.vertex(place)?))));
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
