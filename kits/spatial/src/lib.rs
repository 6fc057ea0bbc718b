//! What the kits of Lockstride share, in 2D and in 3D. It knows no kind of body.
//!
//! | Module | For |
//! |---|---|
//! | [`cache`] | A broad phase that is built only when a query asks |
//! | [`hash`] | A broad phase: the spatial hash that finds what is near a place |
//! | [`lanes`] | A kernel that is written once and gives the same bits at every vector width |
//! | [`layers`] | Solids that only some bodies and queries collide with |
//! | [`markers`] | A `position` that names a place in the level |
//! | [`marks`] | A first look at a crowd, which leaves a few for a second |
//! | [`materials`] | What a surface does to a body on it |
//! | [`pool`] | State that is too large for a column |
//! | [`routes`] | The `waypoints` of a mover or a platform |

pub mod cache;
pub mod hash;
pub mod lanes;
pub mod layers;
pub mod markers;
pub mod marks;
pub mod materials;
pub mod pool;
pub mod routes;
