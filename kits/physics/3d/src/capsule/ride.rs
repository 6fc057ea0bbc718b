//! What the platforms' last move does to a body: it is carried, pushed or crushed.
//!
//! 1. The platform that it stands on carries it. That comes first, since the others must meet it where it ends up.
//! 2. For each other platform nearby, the body slides in that platform's frame, and is pushed by what that changes.
//!    Both also follow a `tilt`.
//! 3. If something was in the way of either, the body is depenetrated. If that fails, it is crushed.

use glam::DVec3;
use lockstride_engine::{Entity, StandardFloats, math};

use super::platform_move::PlatformMove;
use super::solver::{Gait, Solver};
use super::tolerances::{LEVEL, SKIN};
use super::{Body, Ground, Mover, Outcome, Scratch};
use crate::geometry::{Filter, Instance, Region};
use crate::{Contact, Geometry, View};

/// A body that sinks more slowly than this may have been put where it is a step ago. In m/s.
const SETTLING: f64 = 1.0;

/// A body between two surfaces is crushed, rather than squeezed out at more than so many times the speed at which they close.
/// That is a wedge of 10 degrees.
const MAX_SQUEEZE: f64 = 6.0;

/// The most platforms that push a body in one step. Each push looks at all that are near.
const MAX_PLATFORM_PUSHES: usize = 64;

/// What the platforms did to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ride {
    /// How far the one that it stands on took it.
    pub carry: [f64; 3],
    /// How far that turned about the body's up, in radians.
    pub turn: f64,
    /// The part of its own coming shift that a body in flight has made already.
    pub advance: [f64; 3],
    /// What was in the way of the carry or a push.
    pub bump: Option<Contact>,
    /// Set in the step in which a crush begins.
    pub crush: Option<Crush>,
}

/// The two things that a body is caught between.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crush {
    /// The platform that moved.
    pub platform: Entity,
    /// The other piece or platform, or [`Entity::NONE`] for the level.
    pub against: Entity,
}

impl Mover {
    /// Lets the platforms carry and push a body. Call it once in each step, after they have moved and before it does.
    ///
    /// Neither takes the body through anything. One that has no room left is crushed: it stays where it is, and the
    /// platform passes through it. A floor that overtakes a rising body lands it, so read the velocity afterwards.
    #[inline(always)]
    pub fn ride(&self, geometry: &Geometry, body: &mut Body) -> Ride {
        self.ride_before(geometry, body, [0.0; 3])
    }

    /// The same for a body that is about to move by `shift`. One in the air over a fast or tilted deck first goes as far as
    /// it keeps pace with that, so take [`Ride::advance`] from the shift.
    #[inline(always)]
    pub fn ride_before(&self, geometry: &Geometry, body: &mut Body, shift: [f64; 3]) -> Ride {
        if geometry.platforms.list().is_empty() {
            body.crushed_by = Entity::NONE;
            return Ride::default();
        }
        self.meet_platforms(geometry, body, shift.into())
    }

    /// Where a platform must have been, to do anything to a body with its feet at `origin`.
    #[inline]
    pub(super) fn ride_region(&self, origin: DVec3) -> Region {
        let reach = 2.0 * self.hull.radius;
        Region { origin, radius: reach, bottom: -reach, top: self.hull.height() + reach }
    }

    fn meet_platforms(&self, geometry: &Geometry, body: &mut Body, shift: DVec3) -> Ride {
        let _floats = StandardFloats::enter();
        Scratch::with(|scratch| {
            let mut search = std::mem::take(&mut scratch.search);
            let view = self.view(geometry);
            let corners = view.world_corners(&self.ride_region(body.position.into()));
            let near = geometry.platforms.bvh().touching(geometry.simd, corners, &mut search);
            let near = near.iter().map(|row| (*row, &geometry.platforms.list()[*row as usize]));
            let moved = near.filter(|(_, platform)| platform.has_moved() && !view.ignores_all_of(platform));
            let ride = Rider { mover: self, view, scratch, body }.meet(moved, shift);
            scratch.search = search;
            ride
        })
    }
}

struct Squeeze {
    platform: Entity,
    /// What else was in the way, unless that was the platform itself.
    bump: Option<Contact>,
    /// How far behind the platform's surface the body stayed.
    shortfall: f64,
}

impl Squeeze {
    /// Between two parts of one platform.
    fn within(platform: &Instance) -> Self {
        Self { platform: platform.entity, bump: None, shortfall: f64::INFINITY }
    }
}

pub(super) struct Rider<'a> {
    pub(super) mover: &'a Mover,
    pub(super) view: View<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) body: &'a mut Body,
}

impl<'a> Rider<'a> {
    /// Each platform comes with its row.
    fn meet<'p>(&mut self, platforms: impl Iterator<Item = (u32, &'p Instance)> + Clone, shift: DVec3) -> Ride {
        let crusher = self.body.crushed_by;
        if crusher != Entity::NONE && self.is_clear_of(crusher) {
            self.body.ground = self.body.ground.filter(|ground| ground.entity != crusher);
            self.body.crushed_by = Entity::NONE;
        }
        let platforms = platforms.filter(move |(_, platform)| platform.entity != crusher);
        let mut ride = Ride::default();
        let start = DVec3::from(self.body.position);
        if self.body.ground.is_none() && (-SETTLING..0.0).contains(&self.body.velocity[1]) {
            self.body.ground = platforms.clone().find_map(|(row, platform)| self.stood_on(row, platform, start));
        }
        let carrier = self.body.ground.map_or(Entity::NONE, |ground| ground.entity);
        let mut squeeze = None;
        if let Some((row, platform)) = platforms.clone().find(|(_, platform)| platform.entity == carrier) {
            squeeze = self.carry(row, platform);
            ride.carry = (DVec3::from(self.body.position) - start).into();
            ride.turn = self.motion(platform).turn();
        }
        if self.body.ground.is_none() {
            ride.advance =
                platforms.clone().find_map(|(_, platform)| self.keep_pace(platform, shift)).unwrap_or_default().into();
        }
        let mut pushes = 0;
        for (row, platform) in platforms.filter(|(_, platform)| platform.entity != carrier) {
            if pushes == MAX_PLATFORM_PUSHES {
                break;
            }
            let here = DVec3::from(self.body.position);
            let Some(from) = self.carried_upright(row, platform, start) else {
                squeeze = Some(Squeeze::within(platform));
                continue;
            };
            if let Some(end) = self.swept_aside(row, platform, from, here) {
                pushes += 1;
                squeeze = self.push(platform, DVec3::from(end.position) - here).or(squeeze);
                // A floor that overtakes a rising body has caught it.
                let rise = (self.motion(platform).carry(here).y - here.y) * self.view.geometry.tick_rate;
                if self.body.ground.is_none() && end.ground.is_some() && (0.0..rise).contains(&self.body.velocity[1]) {
                    self.body.ground = end.ground;
                    self.body.velocity[1] = 0.0;
                }
            }
        }
        if let Some(Squeeze { platform, bump, shortfall }) = squeeze {
            ride.bump = bump;
            if !self.squeeze_out(shortfall) {
                let against = bump.map_or(platform, |bump| bump.entity);
                ride.crush = (self.body.crushed_by == Entity::NONE).then_some(Crush { platform, against });
                self.body.crushed_by = platform;
                self.body.is_displaced = true;
            }
        }
        ride
    }

    /// Takes the body along with the platform that it stands on.
    fn carry(&mut self, row: u32, platform: &Instance) -> Option<Squeeze> {
        let motion = self.motion(platform);
        let feet = DVec3::from(self.body.position);
        let Some(ground) = self.body.ground.as_mut().filter(|_| motion.tilts()) else {
            return self.push(platform, motion.carry(feet) - feet);
        };
        // It keeps the point of the deck that is under its axis. On a slope, the round foot holds the feet above that.
        let radius = f64::from(self.mover.hull.radius);
        let hover = |normal: DVec3| DVec3::Y * (radius / math::max(normal.y, 0.5) - radius);
        let old_normal = DVec3::from(ground.normal.map(f64::from));
        let normal = motion.carry_direction(old_normal);
        ground.normal = normal.as_vec3().into();
        let carried = motion.carry(feet - hover(old_normal)) + hover(normal);
        match self.stand_up(row, platform, carried, 0.0) {
            Some(end) => self.push(platform, end - feet),
            None => Some(Squeeze::within(platform)),
        }
    }

    /// Moves a body in flight by as much of its `shift` as a platform has gone too, if that matters and nothing is in the way.
    fn keep_pace(&mut self, platform: &Instance, shift: DVec3) -> Option<DVec3> {
        let motion = self.motion(platform);
        let feet = DVec3::from(self.body.position);
        let carry = (motion.carry(feet) - feet).with_y(0.0);
        if shift.dot(carry) <= 0.0 || !motion.leads_flight(carry, self.mover.hull.radius.into()) {
            return None;
        }
        let advance = carry * math::min(shift.dot(carry) / carry.length_squared(), 1.0);
        let (_, outcome) = self.trial_slide(feet, advance, Filter::Without([platform.entity, self.body.crushed_by]));
        if outcome.bump.is_some() || outcome.is_embedded {
            return None;
        }
        self.body.position = (feet + advance).into();
        Some(advance)
    }

    /// Frees a body that has stayed so far behind a platform's surface, if there is a short way out.
    fn squeeze_out(&mut self, shortfall: f64) -> bool {
        let start = self.body.position;
        let radius = f64::from(self.mover.hull.radius);
        let is_free = shortfall <= radius && self.solver(Filter::Without([self.body.crushed_by; 2])).separate();
        let is_short =
            DVec3::from(start).distance(self.body.position.into()) <= MAX_SQUEEZE * shortfall.abs() + radius / 10.0;
        if !is_short {
            self.body.position = start;
        }
        is_free && is_short
    }

    /// The ground of a body that was put on a platform, which has moved before the body could land.
    fn stood_on(&mut self, row: u32, platform: &Instance, feet: DVec3) -> Option<Ground> {
        let filter = Filter::Platform(platform.entity, row);
        self.trial_slide(self.motion(platform).carry(feet), DVec3::NEG_Y * f64::from(LEVEL), filter).0.ground
    }

    /// Where a platform leaves a body that is at `end`, if it touches it at all. `from` is where it would have carried it.
    ///
    /// As the platform sees it, only the body moves. So one slide finds the answer at any speed.
    fn swept_aside(&mut self, row: u32, platform: &Instance, from: DVec3, end: DVec3) -> Option<Body> {
        let (place, outcome) = self.trial_slide(from, end - from, Filter::Platform(platform.entity, row));
        outcome.bump.map(|_| place)
    }

    /// Moves the body for a platform. It says so if something else was in the way.
    fn push(&mut self, platform: &Instance, shift: DVec3) -> Option<Squeeze> {
        let start = DVec3::from(self.body.position);
        let filter = Filter::Without([platform.entity, self.body.crushed_by]);
        let (slid, outcome) = self.trial_slide(start, shift, filter);
        let end = DVec3::from(slid.position);
        let is_floor = self.body.ground.is_some_and(|ground| ground.entity == platform.entity);
        if let Some(bump) =
            outcome.bump.filter(|_| !is_floor && self.body.ground.is_some() && shift.y > -f64::from(LEVEL))
        {
            // A step is no wall to a body that is pushed along the ground.
            let mut walker = *self.body;
            Solver::new(self.mover, self.view.with_filter(filter), self.scratch, &mut walker)
                .run(shift.with_y(0.0), Gait::Walk);
            let [walked, slid] = [walker.position.into(), end].map(|end| (start + shift - end).with_y(0.0).length());
            if walked < slid - f64::from(SKIN) {
                self.body.position = walker.position;
                self.body.ground = walker.ground;
                return Some(Squeeze { platform: platform.entity, bump: Some(bump), shortfall: walked });
            }
        }
        // A free ride is exact, or a turntable's rider would drift.
        self.body.position = if outcome.bump.is_none() && !outcome.is_embedded { start + shift } else { end }.into();
        let shortfall = start + shift - end;
        let shortfall = if is_floor { shortfall.y } else { shortfall.length() };
        outcome.bump.map(|bump| Squeeze { platform: platform.entity, bump: Some(bump), shortfall })
    }

    /// Slides a copy of the body, and leaves the body itself where it is.
    fn trial_slide(&mut self, from: DVec3, shift: DVec3, filter: Filter) -> (Body, Outcome) {
        let mut copy = Body { velocity: shift.into(), crushed_by: self.body.crushed_by, ..Body::new(from.into()) };
        let outcome =
            Solver::new(self.mover, self.view.with_filter(filter), self.scratch, &mut copy).run(shift, Gait::Slide);
        (copy, outcome)
    }

    fn is_clear_of(&mut self, platform: Entity) -> bool {
        let foot = DVec3::from(self.body.position) + DVec3::Y * f64::from(self.mover.hull.radius);
        self.solver(Filter::Only(platform)).is_free() && !self.view.with_filter(Filter::Only(platform)).encloses(foot)
    }

    fn solver(&mut self, filter: Filter) -> Solver<'_> {
        Solver::new(self.mover, self.view.with_filter(filter), self.scratch, self.body)
    }

    pub(super) fn motion<'p>(&self, platform: &'p Instance) -> PlatformMove<'p>
    where
        'a: 'p,
    {
        PlatformMove { platform, frame: self.view.frame }
    }
}
