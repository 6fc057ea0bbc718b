//! A level's navigation mesh, by the steps of RecastDemo's `Sample_SoloMesh`: one tile, with watershed regions.

use std::mem::zeroed;
use std::ptr::null_mut;

use lockstride::levels::Mesh;
use recastnavigation_sys::*;

use super::succeeded;
use crate::capsule::{HEIGHT, MAX_SLOPE, RADIUS, STEP, narrow};

/// Half the radius, as Recast advises.
const CELL: f32 = RADIUS / 2.0;
/// The demo's is two thirds of its cell too.
const CELL_HEIGHT: f32 = 0.1;
const CORNERS: i32 = DT_VERTS_PER_POLYGON;

/// Triangles as Recast takes them.
pub(crate) struct Soup {
    corners: Vec<[f32; 3]>,
    indexes: Vec<i32>,
    bounds: [[f32; 3]; 2],
}

impl Soup {
    pub(crate) fn new(mesh: &Mesh) -> Self {
        let corners: Vec<_> = mesh.triangles().as_flattened().iter().copied().map(narrow).collect();
        let bounds = mesh.bounds().expect("a level has triangles").map(narrow);
        Self { indexes: (0..corners.len() as i32).collect(), corners, bounds }
    }
}

pub(crate) struct NavMesh {
    /// Live until this is dropped.
    pub(super) raw: *mut dtNavMesh,
    pub(crate) polygons: usize,
    pub(crate) bytes: usize,
}

impl NavMesh {
    pub(crate) fn new(soup: &Soup) -> Self {
        let mut bake = Bake::new();
        bake.rasterise(soup);
        bake.outline();
        bake.finish()
    }
}

impl Drop for NavMesh {
    fn drop(&mut self) {
        // SAFETY: it is live, and each crowd on it has borrowed it.
        unsafe { dtFreeNavMesh(self.raw) }
    }
}

/// What the steps hand on. Each is live until this is dropped.
struct Bake {
    context: *mut rcContext,
    solids: *mut rcHeightfield,
    floors: *mut rcCompactHeightfield,
    contours: *mut rcContourSet,
    polygons: *mut rcPolyMesh,
    detail: *mut rcPolyMeshDetail,
}

impl Bake {
    fn new() -> Self {
        // SAFETY: these only allocate.
        unsafe {
            Self {
                context: CreateContext(false),
                solids: rcAllocHeightfield(),
                floors: rcAllocCompactHeightfield(),
                contours: rcAllocContourSet(),
                polygons: rcAllocPolyMesh(),
                detail: rcAllocPolyMeshDetail(),
            }
        }
    }

    /// From triangles to the cells that an agent's centre may stand on.
    fn rasterise(&mut self, soup: &Soup) {
        let Self { context, solids, floors, .. } = *self;
        let [min, max] = &soup.bounds;
        let [width, depth] = [0, 2].map(|axis| ((max[axis] - min[axis]) / CELL).round() as i32);
        let height = (HEIGHT / CELL_HEIGHT).round() as i32;
        let climb = (STEP / CELL_HEIGHT).floor() as i32;
        let corners = soup.corners.as_flattened().as_ptr();
        let indexes = soup.indexes.as_ptr();
        let count = soup.corners.len() as i32;
        let mut areas = vec![0; soup.corners.len() / 3];
        let areas = areas.as_mut_ptr();
        // SAFETY: the soup has `count` corners and indexes, each triangle has an area, and the steps are in Recast's
        // order.
        unsafe {
            assert!(rcCreateHeightfield(context, solids, width, depth, min.as_ptr(), max.as_ptr(), CELL, CELL_HEIGHT));
            rcMarkWalkableTriangles(context, MAX_SLOPE.to_degrees(), corners, count, indexes, count / 3, areas);
            assert!(rcRasterizeTriangles(context, corners, count, indexes, areas, count / 3, solids, climb));
            rcFilterLowHangingWalkableObstacles(context, climb, solids);
            rcFilterLedgeSpans(context, height, climb, solids);
            rcFilterWalkableLowHeightSpans(context, height, solids);
            assert!(rcBuildCompactHeightfield(context, height, climb, solids, floors));
            assert!(rcErodeWalkableArea(context, (RADIUS / CELL).round() as i32, floors));
        }
    }

    /// From those cells to polygons, and their heights.
    fn outline(&mut self) {
        const LEAST_REGION: i32 = 8 * 8;
        const MERGED_REGION: i32 = 20 * 20;
        const EDGE_ERROR: f32 = 1.3;
        const LONGEST_EDGE: i32 = (12.0 / CELL) as i32;
        let Self { context, floors, contours, polygons, detail, .. } = *self;
        let flags = rcBuildContoursFlags_RC_CONTOUR_TESS_WALL_EDGES as i32;
        // SAFETY: all are live, and each step reads what the one before has filled.
        unsafe {
            assert!(rcBuildDistanceField(context, floors));
            assert!(rcBuildRegions(context, floors, 0, LEAST_REGION, MERGED_REGION));
            assert!(rcBuildContours(context, floors, EDGE_ERROR, LONGEST_EDGE, contours, flags));
            assert!(rcBuildPolyMesh(context, contours, CORNERS, polygons));
            assert!(rcBuildPolyMeshDetail(context, polygons, floors, 6.0 * CELL, CELL_HEIGHT, detail));
        }
    }

    fn finish(self) -> NavMesh {
        // SAFETY: both are live, and nothing writes to them any more.
        let (polygons, detail) = unsafe { (&*self.polygons, &*self.detail) };
        // The default filter passes any polygon that has a flag.
        let flags = vec![1; polygons.npolys as usize];
        let mut params = dtNavMeshCreateParams {
            verts: polygons.verts,
            vertCount: polygons.nverts,
            polys: polygons.polys,
            polyFlags: flags.as_ptr(),
            polyAreas: polygons.areas,
            polyCount: polygons.npolys,
            nvp: polygons.nvp,
            detailMeshes: detail.meshes,
            detailVerts: detail.verts,
            detailVertsCount: detail.nverts,
            detailTris: detail.tris,
            detailTriCount: detail.ntris,
            bmin: polygons.bmin,
            bmax: polygons.bmax,
            walkableHeight: HEIGHT,
            walkableRadius: RADIUS,
            walkableClimb: STEP,
            cs: CELL,
            ch: CELL_HEIGHT,
            buildBvTree: true,
            // SAFETY: the rest are numbers, and the pointers to off-mesh links, of which there are none.
            ..unsafe { zeroed() }
        };
        let mut data = null_mut();
        let mut bytes = 0;
        // SAFETY: all that `params` points to outlives the call, which copies it. The mesh then owns the copy.
        unsafe {
            assert!(dtCreateNavMeshData(&mut params, &mut data, &mut bytes));
            let raw = dtAllocNavMesh();
            assert!(succeeded((*raw).init1(data, bytes, dtTileFlags_DT_TILE_FREE_DATA as i32)));
            NavMesh { raw, polygons: flags.len(), bytes: bytes as usize }
        }
    }
}

impl Drop for Bake {
    fn drop(&mut self) {
        // SAFETY: each is live, and only this points to it.
        unsafe {
            rcFreePolyMeshDetail(self.detail);
            rcFreePolyMesh(self.polygons);
            rcFreeContourSet(self.contours);
            rcFreeCompactHeightfield(self.floors);
            rcFreeHeightField(self.solids);
            DeleteContext(self.context);
        }
    }
}
