//! Recast and DetourCrowd, set up as RecastDemo does it, for an agent of the default character's size.

mod crowd;
mod nav_mesh;

pub(crate) use crowd::{Avoidance, Crowd};
pub(crate) use nav_mesh::{NavMesh, Soup};
use recastnavigation_sys::{DT_SUCCESS, dtStatus};

fn succeeded(status: dtStatus) -> bool {
    status & DT_SUCCESS != 0
}
