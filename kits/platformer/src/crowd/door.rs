//! The right of way at a door.
//!
//! Two that slide along a wall toward an opening from both sides would hold each other for good, each half in front of it.
//! So the one that is nearer to getting through has the other make way.

use lockstride_physics_2d::rect::{X, Y};

use super::level::Level;
use super::member::ROUNDING;
use super::roster::Crowd;
use super::sweep::Hit;

impl Crowd {
    /// Whether a member that a wall holds across an axis goes before the one that it has hit along that.
    pub(super) fn has_right_of_way(&self, level: &Level, index: usize, axis: usize, hit: Hit) -> bool {
        let across = 1 - axis;
        let member = &self.members[index];
        if (member.want[across] - member.start.position[across]).abs() > ROUNDING || !level.is_vertical(member) {
            return false;
        }
        let onward = level.steering(member)[across];
        if onward == 0.0 {
            return false;
        }
        let distance = |index: usize, position: [f64; 2], way: f64| {
            let member = &self.members[index];
            let solver = level.solver(member);
            let stride = onward.signum() * member.size[across];
            if solver.is_free([X, Y].map(|it| position[it] + if it == across { stride } else { 0.0 })) {
                return 0.0;
            }
            let least = position[axis] - if way < 0.0 { member.size[axis] } else { 0.0 };
            let opening = solver.way_past(position, across, stride, [least, least + member.size[axis]], |_| true);
            opening.map_or(f64::INFINITY, |place| (place - position[axis]).abs())
        };
        let own = distance(index, hit.position, hit.way);
        own > 0.0
            && own.is_finite()
            && (own, index) < (distance(hit.other, self.position(hit.other), -hit.way), hit.other)
    }
}
