//! The columns of a mover.

use lockstride_engine::columns;
use lockstride_spatial::materials::Materials;
use lockstride_spatial::pool::Pool;

use crate::rect::FAR;

/// The kind's name.
pub const KIND: &str = "mover";

/// In [`SORT`]: it is solid to a body that moves, and never pushes.
pub const GHOST: u8 = 0;
/// In [`SORT`]: it pushes and crushes.
pub const PUSHES: u8 = 1;
/// In [`SORT`]: it holds only feet that were above it.
pub const ONE_WAY: u8 = 2;

pub(super) type Paths = Pool<[[f64; 2]]>;

pub(super) const MAX_SIZE: i64 = 1_000_000;

columns! {
    pub(super) fn columns();

    /// The top-left corner.
    pub const POSITION: [f64; 2] = "mover.position@1", unit = "tiles", range = [-FAR as f64, FAR as f64];
    /// The width and height.
    pub const SIZE: [f64; 2] = "mover.size@1", unit = "tiles", default = 1.0, range = [0.001, MAX_SIZE as f64];
    /// How far it moved in the last step.
    pub const DELTA: [f64; 2] = "mover.delta@1", unit = "tiles", read_only = true;
    /// 0 for a ghost, 1 if it pushes, and 2 if it is one-way.
    pub const SORT: u8 = "mover.sort@1", range = [0.0, 2.0];
    /// The index of its material.
    pub const MATERIAL: u8 = "mover.material@1", lazy = true, indexes = Materials::REGISTRY;
    /// The bits of the name of its collision layer, or 0 for none.
    pub const LAYER: u64 = "mover.layer@1", read_only = true, lazy = true;
    /// 1 if it came to where it is by a spawn, a restart or a teleport, and should not be drawn on the way there.
    pub const TELEPORTED: u8 = "mover.teleported@1", default = 1.0, read_only = true;
    /// 1 if it is a banked take.
    pub const IS_TAKE: u8 = "mover.take@1", read_only = true;
    /// 0 if its next step starts from wherever it is then.
    pub(super) const IS_UNDER_WAY: u8 = "mover.under_way@1", read_only = true;
    /// Where it was during the last step.
    pub(super) const SETTLED: [f64; 2] = "mover.settled@1", unit = "tiles", read_only = true;
    /// The number of its path, or 0 for none.
    pub(super) const PATH: u32 = "mover.path@1", read_only = true;
    /// Its place in its path.
    pub(super) const CURSOR: u32 = "mover.cursor@1", read_only = true;
}
