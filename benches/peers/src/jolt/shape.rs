//! Jolt's shapes, each holding one reference.

use std::ptr::NonNull;
use std::sync::Once;

use lockstride::levels::Mesh;
use lockstride_scenes::shapes::Block;
use oxijolt_sys::*;

use crate::capsule::{HEIGHT, RADIUS, narrow};
use crate::walker::quaternion;

pub(super) const UNTURNED: JPH_Quat = JPH_Quat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

pub(super) fn vec3([x, y, z]: [f32; 3]) -> JPH_Vec3 {
    JPH_Vec3 { x, y, z }
}

pub(super) fn rotation(block: &Block) -> JPH_Quat {
    let [x, y, z, w] = quaternion(block.rotation);
    JPH_Quat { x, y, z, w }
}

pub(crate) fn triangles(mesh: &Mesh) -> Vec<JPH_Triangle> {
    let corners = mesh.triangles().iter().map(|triangle| triangle.map(|corner| vec3(narrow(corner))));
    corners.map(|[v1, v2, v3]| JPH_Triangle { v1, v2, v3, materialIndex: 0 }).collect()
}

/// A live shape. That one exists also shows that Jolt has been started.
pub(crate) struct Shape(NonNull<JPH_Shape>);

impl Shape {
    /// Welds loose triangles, finds their inner edges and builds their tree.
    pub(crate) fn mesh(triangles: &[JPH_Triangle], per_leaf: u32, is_hasty: bool) -> Self {
        let count = u32::try_from(triangles.len()).expect("Jolt counts in 32 bits");
        // SAFETY: Jolt copies `count` triangles from the slice, and the settings are not used once destroyed.
        Self::new(|| unsafe {
            let settings = JPH_MeshShapeSettings_Create(triangles.as_ptr(), count);
            JPH_MeshShapeSettings_SetMaxTrianglesPerLeaf(settings, per_leaf);
            if is_hasty {
                JPH_MeshShapeSettings_SetBuildQuality(settings, JPH_Mesh_Shape_BuildQuality_FavorBuildSpeed);
            }
            let shape = JPH_MeshShapeSettings_CreateShape(settings);
            JPH_ShapeSettings_Destroy(settings.cast());
            shape.cast()
        })
    }

    /// A block at the origin. Its edges are sharp, as in the level that the checker has.
    pub(super) fn cuboid(block: &Block) -> Self {
        // SAFETY: the vector outlives the call, which copies it.
        Self::new(|| unsafe { JPH_BoxShape_Create(&vec3(narrow(block.half_size())), 0.0).cast() })
    }

    pub(super) fn compound(blocks: &[Block]) -> Self {
        // SAFETY: the settings take their own reference to each part, and are not used once destroyed.
        Self::new(|| unsafe {
            let settings = JPH_StaticCompoundShapeSettings_Create();
            for block in blocks {
                let part = Self::cuboid(block);
                let centre = vec3(narrow(block.centre()));
                JPH_CompoundShapeSettings_AddShape2(settings.cast(), &centre, &rotation(block), part.raw(), 0);
            }
            let shape = JPH_StaticCompoundShape_Create(settings);
            JPH_ShapeSettings_Destroy(settings.cast());
            shape.cast()
        })
    }

    pub(super) fn capsule() -> Self {
        // SAFETY: both lengths are positive.
        Self::new(|| unsafe { JPH_CapsuleShape_Create(HEIGHT / 2.0 - RADIUS, RADIUS).cast() })
    }

    pub(super) fn raw(&self) -> *const JPH_Shape {
        self.0.as_ptr()
    }

    /// Starts Jolt if need be, and then takes over the reference that `create` returns.
    fn new(create: impl FnOnce() -> *mut JPH_Shape) -> Self {
        static START: Once = Once::new();
        // SAFETY: this runs once, before any other call into Jolt.
        START.call_once(|| assert!(unsafe { JPH_Init() }, "Jolt does not start"));
        Self(NonNull::new(create()).expect("Jolt refuses the shape"))
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: this gives back our one reference. Bodies and characters hold their own.
        unsafe { JPH_Shape_Destroy(self.0.as_ptr()) }
    }
}
