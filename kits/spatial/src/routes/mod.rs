//! Routes, on which 2D movers and 3D platforms run by themselves: the keys `waypoints`, `speed`, `wait` and `loop`.
//!
//! A route is a timetable, and each entity on one has a clock. Its place is looked up from the clock in every step, and
//! never added up, so no number of laps makes it drift.

mod follow;
mod read;
mod timetable;
mod timetables;
mod waypoints;

pub use follow::{Followers, RATE, TICK, is_on_route, time_in_lap};
pub use read::{Route, WaitSchema};
pub use timetable::Loop;
pub use waypoints::{LineSchema, WaypointSchema, spawn_count};
