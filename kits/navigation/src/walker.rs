//! What a body remembers of its order and its route.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::{Entity, query};

use crate::body::Agent;
use crate::columns::*;
use crate::graph::{Link, LinkKind, Shunned};
use crate::links::Flight;

/// A body may fail once for a jostle. From so many failures on, it keeps off the link of the last.
const WARY: u8 = 2;
/// The seconds that it reckons a long line to take.
const WAIT_IN_LINE: f64 = 10.0;

query! {
    pub(crate) struct Memory in Walkers {
        status: u8 = STATUS,
        leader: Entity = LEADER,
        party: u64 = PARTY,
        aim: [f64; 3] = AIM,
        berth: [f64; 3] = BERTH,
        route: [[f64; 4]; ROUTE_LEN] = ROUTE,
        waypoints: u8 = WAYPOINTS,
        ending: u8 = ENDING,
        link: [[f64; 3]; 3] = LINK,
        stage: u8 = STAGE,
        flight: f32 = FLIGHT,
        failures: u8 = FAILURES,
        shunned: [f64; 4] = SHUNNED,
        waited: u32 = WAITED,
        best: f32 = BEST,
        record: f32 = RECORD,
        setbacks: u8 = SETBACKS,
        stalled: f32 = STALLED,
        hand: i8 = HAND,
        swerve: [f32; 2] = SWERVE,
    }
}

/// What follows the last waypoint of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    More,
    Goal,
    NoWay,
    Link(LinkKind),
}

pub(crate) const STRAIGHT: [f32; 2] = [1.0, 0.0];

/// Whether a body's input is navigation's to write. A follower goes on after it has arrived.
#[inline]
pub(crate) fn is_active(status: u8, leader: Entity) -> bool {
    (status == WALKING) | (leader != Entity::NONE)
}

/// One row.
pub(crate) struct Walker<'w, 'a> {
    pub(crate) all: &'w mut Walkers<'a>,
    pub(crate) row: usize,
}

impl Walker<'_, '_> {
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        is_active(self.all.status[self.row], self.all.leader[self.row])
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        usize::from(self.all.waypoints[self.row]).min(ROUTE_LEN)
    }

    /// With the cost of the way from there.
    #[inline]
    pub(crate) fn waypoint(&self, index: usize) -> (DVec3, f64) {
        let [x, y, z, cost] = self.all.route[self.row][index];
        (DVec3::new(x, y, z), cost)
    }

    /// From some feet to the next waypoint.
    #[inline]
    pub(crate) fn offset(&self, feet: DVec3) -> DVec2 {
        (self.waypoint(0).0 - feet).xz()
    }

    pub(crate) fn push(&mut self, at: DVec3, cost: f64) {
        self.all.route[self.row][self.len()] = at.extend(cost).into();
        self.all.waypoints[self.row] += 1;
    }

    /// Drops the next waypoint.
    pub(crate) fn advance(&mut self) {
        let route = &mut self.all.route[self.row];
        route.copy_within(1.., 0);
        route[ROUTE_LEN - 1] = [0.0; 4];
        self.all.waypoints[self.row] = self.len().saturating_sub(1) as u8;
        if self.len() <= 2 && self.ending() == Ending::More {
            self.ask_for_path();
        }
    }

    #[inline]
    pub(crate) fn ending(&self) -> Ending {
        match self.all.ending[self.row] {
            1 => Ending::Goal,
            2 => Ending::NoWay,
            code => LinkKind::ALL
                .get(usize::from(code.wrapping_sub(FIRST_LINK)))
                .map_or(Ending::More, |kind| Ending::Link(*kind)),
        }
    }

    pub(crate) fn set_ending(&mut self, ending: Ending) {
        self.all.ending[self.row] = match ending {
            Ending::More => 0,
            Ending::Goal => 1,
            Ending::NoWay => 2,
            Ending::Link(kind) => FIRST_LINK + kind as u8,
        };
    }

    /// That which follows its last waypoint.
    pub(crate) fn link(&self) -> Option<Link> {
        let Ending::Link(kind) = self.ending() else { return None };
        let [from, takeoff, to] = self.all.link[self.row].map(DVec3::from);
        Some(Link { kind, from, takeoff, to })
    }

    pub(crate) fn set_link(&mut self, link: Link) {
        self.set_ending(Ending::Link(link.kind));
        self.all.link[self.row] = [link.from, link.takeoff, link.to].map(DVec3::into);
    }

    pub(crate) fn shun(&mut self, link: &Link) {
        self.all.shunned[self.row] = link.takeoff.extend(self.shuns() + 1.0).into();
    }

    /// How often it has shunned a link under this order.
    pub(crate) fn shuns(&self) -> f64 {
        self.all.shunned[self.row][3]
    }

    /// It keeps off a link that it has failed at, and thinks twice about those near one with a long line: more of them each time.
    pub(crate) fn shunned(&self, agent: &Agent) -> Shunned {
        let [x, y, z, shuns] = self.all.shunned[self.row];
        let at = DVec3::new(x, y, z);
        match self.all.failures[self.row] {
            0 if shuns > 0.0 => {
                Shunned { at, reach: 20.0 * shuns * shuns * agent.radius, toll: WAIT_IN_LINE * agent.speed }
            }
            WARY.. => Shunned { at, reach: 0.0, toll: f64::INFINITY },
            _ => Shunned::NONE,
        }
    }

    /// Nothing unless it is on its link.
    #[inline]
    pub(crate) fn flight(&self) -> Option<Flight> {
        let stage = self.all.stage[self.row];
        (stage != 0).then(|| Flight { stage, time: self.all.flight[self.row] })
    }

    pub(crate) fn set_flight(&mut self, flight: Option<Flight>) {
        self.all.stage[self.row] = flight.map_or(0, |flight| flight.stage);
        self.all.flight[self.row] = flight.map_or(0.0, |flight| flight.time);
    }

    pub(crate) fn clear_route(&mut self) {
        self.all.route[self.row] = [[0.0; 4]; ROUTE_LEN];
        self.all.waypoints[self.row] = 0;
        self.all.link[self.row] = [[0.0; 3]; 3];
        self.set_ending(Ending::More);
        self.set_flight(None);
    }

    /// It keeps its route meanwhile.
    pub(crate) fn ask_for_path(&mut self) {
        self.all.waited[self.row] = self.all.waited[self.row].max(1);
    }

    /// It stands until it has a new route.
    pub(crate) fn lose_route(&mut self) {
        self.clear_route();
        self.ask_for_path();
    }

    pub(crate) fn note_progress(&mut self, left: f64) {
        self.all.best[self.row] = left as f32;
        self.all.stalled[self.row] = 0.0;
        if self.all.best[self.row] < self.all.record[self.row] {
            self.all.record[self.row] = self.all.best[self.row];
            self.all.setbacks[self.row] = 0;
        }
    }

    /// Forgets its order, but for a `status` and the party that it is of.
    pub(crate) fn reset(&mut self, status: u8, party: u64) {
        self.all.set(self.row, Memory { status, party, swerve: STRAIGHT, ..Memory::default() });
    }

    /// A jump that is under way goes on.
    pub(crate) fn start(&mut self, party: u64, leader: Entity) {
        let flight = self.flight().zip(self.link());
        self.reset(WALKING, party);
        self.all.leader[self.row] = leader;
        self.ask_for_path();
        if let Some((flight, link)) = flight {
            self.set_link(link);
            self.set_flight(Some(flight));
        }
    }
}
