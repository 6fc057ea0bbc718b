//! What a walker makes of its neighbours.

use glam::{DVec2, Vec2, Vec3Swizzles};
use lockstride_engine::Entity;

use super::avoid::Dangers;
use super::neighbours::{Neighbour, SIGHT};
use super::scene::Trip;
use super::turns::{Manner, manner};
use crate::body::View;
use crate::walker::Ending;

/// Of two who are stuck head-on, the one that heads more this way goes first. All of one stream agree on that.
const RIGHT_OF_WAY: Vec2 = Vec2::new(0.93, 0.37);

/// What a walker has around it.
#[derive(Default)]
pub(super) struct Company {
    /// It touches one that has arrived at the same goal.
    pub(super) has_party: bool,
    /// It touches one that has arrived anywhere.
    pub(super) has_idler: bool,
    /// It touches one that stands on its goal.
    pub(super) is_goal_taken: bool,
    /// It touches one that is in front of it.
    pub(super) is_blocked: bool,
    /// That one is going somewhere.
    pub(super) is_queueing: bool,
    /// That one comes the other way, or is itself sidestepping such a one.
    pub(super) is_met: bool,
    /// Another is nearer to the start of its link.
    pub(super) is_behind_in_line: bool,
    /// The nearest that it touches and steers into, which it will slide along.
    pub(super) obstacle: Nearest,
    /// The nearest that it would have to make way for.
    pub(super) opponent: Nearest,
}

impl Company {
    /// Whether another body may be what holds it up.
    pub(super) fn is_near_any(&self) -> bool {
        self.is_behind_in_line || self.obstacle.0.is_some() || self.opponent.0.is_some() || self.has_party
    }
}

/// Of some neighbours. On a tie it is the first entity, so that their order does not matter.
#[derive(Default)]
pub(super) struct Nearest(Option<(f32, Entity, Vec2)>);

impl Nearest {
    /// From the walker to it.
    pub(super) fn direction(&self) -> Option<DVec2> {
        self.0.and_then(|(.., offset)| offset.as_dvec2().try_normalize())
    }

    #[inline]
    fn add(&mut self, entity: Entity, offset: Vec2) {
        let squared = offset.length_squared();
        if self.0.is_none_or(|(least, first, _)| (squared, entity) < (least, first)) {
            self.0 = Some((squared, entity, offset));
        }
    }
}

impl Trip<'_, '_> {
    /// For a walker whose next waypoint is at a `distance` in a `direction`.
    #[inline]
    pub(super) fn look_around(&self, direction: DVec2, distance: f64) -> (Company, Dangers) {
        let body = self.body;
        let agent = &self.graph.agent;
        let way = direction.as_vec2();
        let speed = self.speed() as f32;
        let end = (self.walker.len() == 1).then_some(way * distance as f32);
        let ending = self.walker.ending();
        // Boxes touch at their corners too.
        let touching = if agent.view == View::Above { 1.45 } else { 1.2 };

        let mut company = Company::default();
        let mut dangers = Dangers::new(way * speed, speed);
        let sight = SIGHT * agent.radius;
        self.scene.neighbours.visit(body.feet.xz() + direction * (0.6 * sight), sight, |other| {
            if other.entity == self.entity || !other.is_level_with(body) {
                return;
            }
            let offset = (other.feet - body.feet).xz().as_vec2();
            let span = body.radius + other.radius;
            let mut is_on_goal = false;
            if let Some(end) = end {
                let left = offset.distance_squared(end);
                is_on_goal = ending == Ending::Goal && left < span * span;
                let is_nearer = (left, other.entity) < (end.length_squared(), self.entity);
                company.is_behind_in_line |= matches!(ending, Ending::Link(_)) && other.is_at_link && is_nearer;
            }
            if offset.length_squared() < touching * touching * span * span {
                self.touch(&mut company, other, offset, way, is_on_goal);
            }
            // What lies past the end of its way is not in it.
            if !(is_on_goal || end.is_some() && offset.dot(way) > distance as f32 + span / 2.0) {
                dangers.add(offset, other.velocity, 1.05 * span);
            }
        });
        (company, dangers)
    }

    #[inline]
    fn touch(&self, company: &mut Company, other: &Neighbour, offset: Vec2, way: Vec2, is_on_goal: bool) {
        let row = self.walker.row;
        let is_going = other.is_going();
        company.has_party |= other.gathering == self.walker.all.party[row];
        company.has_idler |= other.gathering != 0;
        company.is_goal_taken |= is_on_goal && (!is_going || other.entity == self.walker.all.leader[row]);

        let ahead = offset.dot(way);
        if ahead > 0.0 {
            company.obstacle.add(other.entity, offset);
        }
        let manner = manner(other.swerve);
        let has_priority = way.dot(RIGHT_OF_WAY) > 0.0;
        let is_backed_into = manner == Manner::Retreat && offset.dot(other.heading) < -0.3 * offset.length();
        if is_backed_into {
            company.opponent.add(other.entity, offset);
        }
        if ahead > 0.0 && 4.0 * ahead * ahead > offset.length_squared() {
            // The way that its route leads.
            let its_way = Vec2::new(other.swerve[0], -other.swerve[1]).rotate(other.heading);
            let is_oncoming = its_way.dot(way) < -0.5 * its_way.length();
            company.is_blocked = true;
            company.is_queueing |= is_going;
            company.is_met |= is_oncoming || manner == Manner::Sidestep;
            if is_oncoming && its_way.dot(RIGHT_OF_WAY) > 0.0 && !has_priority {
                company.opponent.add(other.entity, offset);
            }
        }
    }
}
