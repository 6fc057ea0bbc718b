//! Copies of the level, to draw. Each is empty in a game with no such level.

use godot::prelude::*;
use lockstride::physics::{Geometry, TileGrid};
use lockstride_host_support::tiles;

use super::LockstrideHost;
use crate::variant::dictionary;

#[godot_api(secondary)]
impl LockstrideHost {
    /// The 2D level's `origin`, its `size`, and the code of each of its `cells`, row by row from the top.
    #[func]
    fn tiles(&self) -> VarDictionary {
        let copy = |grid: &TileGrid| {
            dictionary([
                ("origin", Vector2i::from_array(grid.origin()).to_variant()),
                ("size", Vector2i::from_array(grid.size().map(|cells| cells as i32)).to_variant()),
                ("cells", PackedByteArray::from(tiles::cells(grid)).to_variant()),
            ])
        };
        self.shared.attempt(|session| session.world(|world| Ok(world.try_resource().map(copy).unwrap_or_default())))
    }

    /// The slopes and other shapes of the 2D level, as trapezoids of 9 numbers: a cell's code, and x and y of 4 corners.
    #[func]
    fn shapes(&self) -> PackedFloat64Array {
        let copy = |grid: &TileGrid| tiles::trapezoids(grid).into();
        self.shared.attempt(|session| session.world(|world| Ok(world.try_resource().map(copy).unwrap_or_default())))
    }

    /// The corners of the 3D level's triangles, with its pieces and platforms where they are now.
    #[func]
    fn triangles(&self) -> PackedVector3Array {
        let corner = |corner: [f64; 3]| Vector3::from_array(corner.map(|part| part as real));
        let copy = |geometry: &Geometry| geometry.triangles().flatten().map(corner).collect();
        self.shared.attempt(|session| session.world(|world| Ok(world.try_resource().map(copy).unwrap_or_default())))
    }
}
