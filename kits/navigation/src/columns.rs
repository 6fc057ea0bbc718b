//! The columns that the kit gives its kind. The read-only ones hold points with y up, and in 2D the feet.

use lockstride_engine::{Entity, columns};

/// In [`STATUS`]: it has had no order, or was stopped.
pub const IDLE: u8 = 0;
/// In [`STATUS`]: it is on its way, or waits for a path.
pub const WALKING: u8 = 1;
/// In [`STATUS`]: its last order ended at the goal.
pub const ARRIVED: u8 = 2;
/// In [`STATUS`]: it found no way.
pub const UNREACHABLE: u8 = 3;

/// Each number of [`GOAL`] while a body has none. Any past 10⁹ means the same.
pub const NO_GOAL: f64 = 1e18;
/// The furthest that a goal can be from zero.
pub(crate) const FAR: f64 = 1e9;
/// The waypoints that a body remembers. It asks for more before they run out.
pub(crate) const ROUTE_LEN: usize = 8;
/// In [`ENDING`]: the first kind of link.
pub(crate) const FIRST_LINK: u8 = 3;

columns! {
    pub(crate) fn goal_columns();

    /// The position to go to. A write of another value is a new order, and one of 1e18 stops the body.
    pub const GOAL: [f64; 3] = "navigation.goal@1", unit = "m", default = NO_GOAL, range = [-NO_GOAL, NO_GOAL];
    /// The goal of its last order.
    pub(crate) const ORDER: [f64; 3] = "navigation.order@1", unit = "m", default = NO_GOAL, read_only = true;
}

columns! {
    pub(crate) fn goal_columns_2d();

    /// The position to go to, in a 2D game. A write of another value is a new order, and one of 1e18 stops the body.
    pub const GOAL_2D: [f64; 2] = "navigation.goal@1", unit = "tiles", default = NO_GOAL, range = [-NO_GOAL, NO_GOAL];
    /// The goal of its last order.
    const ORDER_2D: [f64; 2] = "navigation.order@1", unit = "tiles", default = NO_GOAL, read_only = true;
}

columns! {
    pub(crate) fn columns();

    /// 0 idle, 1 on its way, 2 arrived, 3 unreachable.
    pub const STATUS: u8 = "navigation.status@1", range = [0.0, 3.0], read_only = true;
    /// The speed to walk at, or 0 for that of its mode. Above that it sprints.
    pub const SPEED: f32 = "navigation.speed@1", range = [0.0, 1e6];
    /// The entity that it follows, or 0.
    pub const LEADER: Entity = "navigation.leader@1", read_only = true;
    /// A hash of its goal, which is the same for all who gather there.
    pub(crate) const PARTY: u64 = "navigation.party@1", read_only = true;
    /// Where its goal was when its route was planned.
    pub(crate) const AIM: [f64; 3] = "navigation.aim@1", read_only = true;
    /// Where it was at its last review, or when its last order ended.
    pub(crate) const BERTH: [f64; 3] = "navigation.berth@1", read_only = true;
    /// Its next waypoints, each with the cost of the way from there.
    pub(crate) const ROUTE: [[f64; 4]; ROUTE_LEN] = "navigation.route@1", read_only = true;
    /// How many of them there are.
    pub(crate) const WAYPOINTS: u8 = "navigation.waypoints@1", range = [0.0, ROUTE_LEN as f64], read_only = true;
    /// What follows the last: 0 more of the path, 1 the goal, 2 nothing for there is no way, and from 3 on a link of some kind.
    pub(crate) const ENDING: u8 = "navigation.ending@1", read_only = true;
    /// The start, the takeoff and the end of that link.
    pub(crate) const LINK: [[f64; 3]; 3] = "navigation.link@1", read_only = true;
    /// 0 unless it is on that link.
    pub(crate) const STAGE: u8 = "navigation.stage@1", read_only = true;
    /// The time since it set out over that.
    pub(crate) const FLIGHT: f32 = "navigation.flight@1", unit = "s", read_only = true;
    /// The links that it has failed to cross under this order.
    pub(crate) const FAILURES: u8 = "navigation.failures@1", read_only = true;
    /// The takeoff of the last of those, or of one that had a long line. Then comes how many it has shunned.
    pub(crate) const SHUNNED: [f64; 4] = "navigation.shunned@1", read_only = true;
    /// For how long it has wanted a path, or 0.
    pub(crate) const WAITED: u32 = "navigation.waited@1", unit = "ticks", read_only = true;
    /// The least cost that it has had left since it was last set back.
    pub(crate) const BEST: f32 = "navigation.best@1", read_only = true;
    /// For how long that has not fallen.
    pub(crate) const STALLED: f32 = "navigation.stalled@1", unit = "s", read_only = true;
    /// While it goes round some who stand: 1 if by the right, and -1 if by the left.
    pub(crate) const HAND: i8 = "navigation.hand@1", range = [-1.0, 1.0], read_only = true;
    /// The least cost that it has ever had left to this goal.
    pub(crate) const RECORD: f32 = "navigation.record@1", read_only = true;
    /// How often it has been set back since then.
    pub(crate) const SETBACKS: u8 = "navigation.setbacks@1", read_only = true;
    /// The cosine and the sine of the turn by which it avoids others.
    pub(crate) const SWERVE: [f32; 2] = "navigation.swerve@1", defaults = [1.0, 0.0], range = [-1.0, 1.0], read_only = true;
}
