//! Ground detection: which of the landings under a foot it stands on.
//!
//! A landing supports the foot if its contact is within the slope limit. It is a slope if the substep's length can
//! account for the change of height, and otherwise a step up or down. Steps are measured from the last support and not
//! from the feet, which rise as they roll over an edge: else a body could climb a wall of low blocks.

use glam::Vec3;
use lockstride_engine::math;

use super::solver::Solver;
use super::tolerances::{FLAT, LEVEL, TOLERANCE};
use super::{Ground, Mover, Scratch};
use crate::geometry::{Highest, Hull, Landing, Landings, Nearby, Region};

/// An edge whose normal is this close to flat only brushes the foot's rim, as do the seams in a wall beside it.
const BRUSH: f32 = 0.1;

/// The most that a level edge reaches in when it is brushed. A steep one may reach further below where it is met.
pub(super) fn brush_depth(radius: f32) -> f32 {
    0.55 * BRUSH * BRUSH * radius + TOLERANCE
}

/// The highest point of a foot that can rest on walkable ground.
#[inline]
fn sole(feet: f32, radius: f32, cos_max_slope: f32) -> f32 {
    feet + radius * (1.0 - cos_max_slope)
}

/// Which landings a substep may take, in heights relative to its origin.
#[derive(Clone, Copy)]
pub(super) struct StepLimits {
    radius: f32,
    cos_max_slope: f32,
    /// The feet before the move across.
    pub(super) feet: f32,
    /// How far a walkable slope can take them up or down.
    pub(super) rise: f32,
    /// The highest edge that the foot rolls on to.
    lip: f32,
    /// The highest point that it steps on to.
    step: f32,
    /// The lowest that it steps down to.
    snap: f32,
    /// On a slope, the height of the ground at the foot of the step ahead.
    riser_base: Option<f32>,
}

/// The flags of a landing.
pub(super) mod flag {
    /// See [`Footing`](super::Footing) for these three.
    pub(super) const SLOPE: u32 = 1;
    pub(super) const SUPPORT: u32 = 2;
    pub(super) const TOP: u32 = 4;
    /// The foot cannot get on top of it.
    pub(crate) const HIGH: u32 = 8;
    /// It only brushes the foot's rim, or else it is firm.
    pub(crate) const BRUSHED: u32 = 16;
    pub(crate) const FIRM: u32 = 32;
}

/// The highest landing of each sort.
pub(super) struct Footing {
    /// Of those that the foot gets to by walking on.
    pub(super) slope: Highest,
    /// Of those that it can stand on, steps included.
    pub(super) support: Highest,
    /// Of all within step height. It differs from `support` while the round foot rolls over an edge.
    pub(super) top: Highest,
    pub(super) is_brushing: bool,
}

/// The tests use `&` and `|`, since no CPU can predict them.
impl StepLimits {
    #[inline(always)]
    pub(super) fn new(mover: &Mover, ground: Option<Ground>, feet: f32, length: f32) -> Self {
        let radius = mover.hull.radius;
        let cos_max_slope = mover.cos_max_slope;
        let rise = length * mover.tan_max_slope + LEVEL;
        let sole = sole(feet, radius, cos_max_slope);
        let airborne = Self {
            radius,
            cos_max_slope,
            feet,
            rise,
            lip: sole,
            step: f32::NEG_INFINITY,
            snap: f32::INFINITY,
            riser_base: None,
        };
        let Some(Ground { foothold, .. }) = ground else { return airborne };
        let step = foothold + mover.step_height + LEVEL;
        let snap = foothold - mover.snap - LEVEL;
        Self { lip: math::max(sole, foothold + rise), step, snap, ..airborne }
    }

    /// No triangle that is all above this is in the way.
    #[inline(always)]
    pub(super) fn head(&self, hull: Hull) -> f32 {
        self.feet + self.rise + hull.height()
    }

    pub(super) fn without_steps(self) -> Self {
        Self { step: f32::NEG_INFINITY, ..self }
    }

    /// Whether it steps up at all.
    pub(super) fn has_steps(&self) -> bool {
        self.step > f32::NEG_INFINITY
    }

    /// With steps measured from `base`, the foot of their riser, for a body that stands on `support`.
    pub(super) fn with_riser_base(self, mover: &Mover, base: f32, support: &Landing) -> Self {
        // Downhill the feet sink with the slope, or a long substep would carry them over the riser.
        let feet = if base < support.point.y { math::min(self.feet, support.rest) } else { self.feet };
        let step = base + mover.step_height + LEVEL;
        let lip = math::min(self.lip, math::max(sole(feet, self.radius, self.cos_max_slope), step));
        let snap = self.snap - math::max(base - support.point.y, 0.0);
        Self { feet, lip, step, snap, riser_base: Some(base), ..self }
    }

    /// Whether the contact is no steeper than the slope limit. On an edge, its normal is that of the round foot.
    #[inline(always)]
    pub(super) fn is_supporting(&self, landing: &Landing) -> bool {
        let lift = landing.rest + self.radius - landing.point.y;
        landing.is_face & (landing.surface.y >= self.cos_max_slope)
            | !landing.is_face & (lift >= self.cos_max_slope * self.radius)
    }

    /// Whether the foot gets there by walking on, with no step up or down.
    #[inline(always)]
    pub(super) fn is_slope(&self, landing: &Landing) -> bool {
        let is_rolled_on_to = landing.is_face | self.is_under(landing) | (landing.point.y <= self.lip);
        self.is_supporting(landing) & ((landing.rest - self.feet).abs() <= self.rise) & is_rolled_on_to
    }

    /// Whether it is a slope, and cannot be the top of a step at the bottom of a descent.
    #[inline(always)]
    pub(super) fn is_plainly_slope(&self, landing: &Landing) -> bool {
        self.is_slope(landing) & (landing.is_face | (landing.surface.y < FLAT) | (landing.point.y <= self.feet))
    }

    /// Whether the foot can get on top of it. All else is in the way.
    #[inline(always)]
    pub(super) fn is_low(&self, landing: &Landing) -> bool {
        self.is_under(landing) | (landing.point.y <= self.step) | self.is_slope(landing)
    }

    #[inline(always)]
    pub(super) fn is_brushed(&self, landing: &Landing) -> bool {
        let lift = landing.rest + self.radius - landing.point.y;
        !landing.is_face & (lift < BRUSH * self.radius) & (landing.point.y <= self.step)
    }

    pub(super) fn brush_depth(&self) -> f32 {
        brush_depth(self.radius)
    }

    #[inline(always)]
    fn is_under(&self, landing: &Landing) -> bool {
        landing.rest <= self.feet + LEVEL
    }

    /// It leaves each landing with its [`flag`]s.
    #[inline]
    pub(super) fn classify(self, landings: &mut Landings, nearby: &Nearby) -> Footing {
        let ([slope, support, top], any) = landings.classify(
            nearby,
            [flag::TOP | flag::SLOPE, flag::TOP | flag::SUPPORT, flag::TOP],
            #[inline(always)]
            move |landing| {
                let when = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
                let is_brushed = self.is_brushed(landing);
                let is_slope = self.is_slope(landing);
                let is_low = self.is_low(landing);
                when(is_slope, flag::SLOPE)
                    | when(is_slope | self.is_supporting(landing) & (landing.point.y >= self.snap), flag::SUPPORT)
                    | when(is_low & !is_brushed, flag::TOP)
                    | when(!is_low, flag::HIGH)
                    | if is_brushed { flag::BRUSHED } else { flag::FIRM }
            },
        );
        Footing { slope, support, top, is_brushing: any & flag::BRUSHED != 0 }
    }
}

impl Solver<'_> {
    /// The landing that the foot rests on at `at`, and the one from which it measures steps.
    #[inline(always)]
    pub(super) fn stance(&mut self, footing: &Footing, limits: &StepLimits, at: Vec3) -> Option<(Landing, Ground)> {
        let top = footing.top.get(&self.scratch.landings, &self.scratch.nearby)?;
        // So it is beside a wall, where all else is too high to count.
        if footing.slope == footing.top && top.surface.y >= self.mover.cos_max_slope {
            return Some((top, self.ground_on(&top, &top)));
        }
        self.stance_among_steps(footing, &top, limits, at)
    }

    #[inline(never)]
    fn stance_among_steps(
        &mut self,
        footing: &Footing,
        &top: &Landing,
        limits: &StepLimits,
        at: Vec3,
    ) -> Option<(Landing, Ground)> {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let support = footing.support.get(landings, nearby);
        let slope = match footing.slope.get(landings, nearby) {
            Some(edge) if edge.surface.y < self.mover.cos_max_slope => self.unless_buried(edge, limits),
            slope => slope,
        };
        let on_slope = slope.map(|slope| (slope, self.ground_on(&slope, &slope)));
        let Some(before) = self.body.ground else { return on_slope };
        match support {
            Some(support) if top.rest <= support.rest + 1e-4 => Some((support, self.ground_on(&support, &support))),
            Some(support) => {
                let riser = math::max(self.mover.step_height, self.mover.snap) + LEVEL;
                let base = limits.riser_base.unwrap_or(support.point.y);
                let is_stair = |edge: &Landing| edge.point.y - base <= riser;
                if is_stair(&top) && self.is_step(&top, at, math::max(limits.step, base + self.mover.step_height)) {
                    return Some((top, self.ground_on(&top, &support)));
                }
                on_slope.or_else(|| {
                    let tread = self.tread(limits).filter(|tread| is_stair(tread) && tread.rest >= support.rest)?;
                    Some((tread, self.ground_on(&tread, &support)))
                })
            }
            // On the way up out of a crack, or over an open tread, there is no support for a moment. A foot that is
            // stopped there stays while it is above its last support, or it would slip off and climb back without end.
            None => {
                let tread = if top.surface.y >= self.mover.cos_max_slope { top } else { self.tread(limits)? };
                let ground = Ground { foothold: before.foothold - tread.rest, ..self.ground_on(&tread, &tread) };
                (tread.rest > math::min(limits.feet + 1e-4, before.foothold + LEVEL)).then_some((tread, ground))
            }
        }
    }

    /// A seam of a bank can look walkable to a foot that is inside the bank. The foot is then on the ground before it.
    #[cold]
    fn unless_buried(&self, edge: Landing, limits: &StepLimits) -> Option<Landing> {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut floor = Highest::NONE;
        let mut is_buried = false;
        landings.each(nearby, |landing| {
            let is_walkable = landing.surface.y >= limits.cos_max_slope;
            is_buried |=
                !is_walkable && landing.rest > edge.rest + 1e-4 && landing.point.y < edge.point.y + limits.radius;
            floor.offer(landing, is_walkable && limits.is_slope(landing));
        });
        if is_buried { floor.get(landings, nearby) } else { Some(edge) }
    }

    /// The edge that a foot is part of the way over, when something steep beside it is higher still.
    #[cold]
    fn tread(&self, limits: &StepLimits) -> Option<Landing> {
        let Scratch { nearby, landings, .. } = &*self.scratch;
        let mut tread = Highest::NONE;
        landings.each(nearby, |landing| {
            let is_near = (landing.rest - limits.feet).abs() <= limits.radius / 4.0;
            let is_tread = landing.surface.y >= limits.cos_max_slope && !landing.is_face && !limits.is_brushed(landing);
            tread.offer(landing, is_near && is_tread && limits.is_low(landing));
        });
        tread.get(landings, nearby)
    }

    #[inline(always)]
    pub(super) fn ground_on(&self, landing: &Landing, support: &Landing) -> Ground {
        let nearby = &self.scratch.nearby;
        let is_walkable = landing.surface.y >= self.mover.cos_max_slope;
        let normal = if is_walkable { landing.surface } else { landing.normal(self.mover.hull.radius).normalize() };
        let ground = Ground::new(normal.into(), support.point.y - landing.rest, nearby.owner_of(landing));
        Ground { material: nearby.material_of(landing), ..ground }
    }

    /// Whether something too steep to stand on leads up to a top that is not: a bevelled kerb, but not a bank.
    fn is_step(&mut self, landing: &Landing, at: Vec3, highest: f32) -> bool {
        if landing.surface.y >= self.mover.cos_max_slope {
            return true;
        }
        if landing.is_face && self.scratch.nearby.summit_of(landing) > highest {
            return false;
        }
        let Scratch { ahead: (nearby, landings), .. } = &mut *self.scratch;
        let hull = self.mover.hull;
        let origin = glam::DVec3::from(self.body.position) + (at + landing.point).with_y(0.0).as_dvec3();
        let region = Region { origin, radius: hull.radius, bottom: landing.point.y - LEVEL, top: hull.height() };
        nearby.gather(&self.view, &region);
        landings.forget();
        let top = landings.find(nearby, Vec3::ZERO, hull.radius, region.top);
        top.is_some_and(|top| top.point.y <= highest && top.normal(hull.radius).y >= self.mover.cos_max_slope)
    }
}
