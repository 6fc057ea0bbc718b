//! What the kits of Lockstride share, in 2D and in 3D. It knows no kind of body.

#![allow(missing_docs)]

pub mod lanes;
pub mod markers;
pub mod pool;
