//! The right of way at a door.
//!
//! Two that slide along a wall toward an opening from both sides would hold each other for good, each half in front of
//! it. So the one that is nearer to getting through has the other make way.

use super::level::Level;
use super::member::SKIN;
use super::roster::Crowd;
use super::sweep::Hit;

impl Crowd {
    /// Whether a member steers into a wall across an axis, and goes before the one that it has hit along that.
    pub(super) fn has_right_of_way(&self, level: &Level, index: usize, axis: usize, hit: Hit) -> bool {
        let across = 1 - axis;
        let member = &self.members[index];
        let onward = if level.is_vertical(member) { level.steering(member)[across] } else { 0.0 };
        let ahead = |mut position: [f64; 2], by: f64| {
            position[across] += onward.signum() * by;
            position
        };
        if onward == 0.0 {
            return false;
        }
        let solver = level.solver(member);
        let mut place = hit.position;
        if !solver.is_free(place) {
            // The sweep knows no tiles, so it cuts the corner that a corrected move goes round.
            place[across] = self.position(index)[across];
        }
        if solver.is_free(ahead(place, SKIN)) {
            return false;
        }
        let distance = |index: usize, position: [f64; 2], way: f64| {
            let member = &self.members[index];
            let solver = level.solver(member);
            if solver.is_free(ahead(position, member.size[across])) {
                return 0.0;
            }
            let stride = onward.signum() * member.size[across];
            let least = position[axis] - if way < 0.0 { member.size[axis] } else { 0.0 };
            let opening = solver.way_past(position, across, stride, [least, least + member.size[axis]], |_| true);
            opening.map_or(f64::INFINITY, |place| (place - position[axis]).abs())
        };
        let own = distance(index, place, hit.way);
        own.is_finite() && (own, index) < (distance(hit.other, self.position(hit.other), -hit.way), hit.other)
    }
}
