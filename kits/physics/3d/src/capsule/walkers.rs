//! The fast path of a crowd: a batch of walkers, of whom most meet nothing but the ground, or nothing at all.
//!
//! 1. Each takes its next substep, and asks for its cell of the level's grid.
//! 2. Each is paired with the triangles of that cell which its foot may meet.
//! 3. The pairs of all go through the narrow phase together, in full vectors.
//! 4. One on the ground goes on if its highest landing is a plain slope, and one in the air if that is below it.
//!
//! Those are the cases that the solver settles with its first probe, and they give the same bits. It is left all others.
//!
//! The loops over a whole batch call the solver's own rules and have no branch, so they compile to vector code with a body in
//! each lane. What they compute for a body that is not active is thrown away.

use std::hint::select_unpredictable as pick;

use fearless_simd::{Simd, dispatch};
use glam::{DVec3, Vec3};
use lockstride_engine::{Entity, StandardFloats};
use lockstride_spatial::layers::{Ignores, Layer};
use lockstride_spatial::marks::{mask, ones};
use smallvec::SmallVec;

use super::footing::StepLimits;
use super::substep::without_noise;
use super::tolerances::ROUNDING;
use super::{Body, Ground, Mover, Scratch};
use crate::batch::{BATCH, Batch, Points};
use crate::geometry::{Feet, Foot, Hull, Pairs, Tops};
use crate::{Frame, Geometry};

/// A batch of bodies that are about to [walk](Mover::walk). Its methods panic on an index of [`LEN`](Self::LEN) or more.
///
/// ```
/// use lockstride_levels::Mesh;
/// use lockstride_physics_3d::Geometry;
/// use lockstride_physics_3d::capsule::{Body, Mover, Settings, Walkers};
///
/// let floor = Geometry::new(&Mesh::from(vec![[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]]]))?;
/// let mover = Mover::new(&Settings::default())?;
/// let mut bodies = [Body::new([0.0; 3]); Walkers::LEN];
/// let shift = [0.1, -0.01, 0.0];
/// let mut walkers = Walkers::new(&mover);
/// for _ in 0..10 {
///     bodies.iter().enumerate().for_each(|(index, body)| walkers.set(index, body, shift));
///     let arrived = walkers.walk(&floor, u32::MAX, &[]);
///     for (index, body) in bodies.iter_mut().enumerate() {
///         if arrived >> index & 1 == 1 { walkers.apply(index, body) } else { _ = mover.walk(&floor, body, shift) }
///     }
/// }
/// assert!(bodies.iter().all(|body| (body.position[0] - 1.0).abs() < 1e-6));
/// # Ok::<(), lockstride_engine::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walkers<'a> {
    usual: &'a Mover,
    position: Points<f64>,
    /// What is left of each one's shift.
    remaining: Points<f64>,
    normal: Points<f32>,
    foothold: Batch<f32>,
    material: Batch<u8>,
    is_grounded: Batch<bool>,
    /// False for one that only the solver can move.
    is_plain: Batch<bool>,
    /// The numbers of each one's mover.
    movers: [Batch<f32>; 7],
    /// Those that have a mover of their own, and what it ignores.
    own: SmallVec<[(usize, Ignores); BATCH]>,
    /// A bit for each of those that has another up.
    tilted: u64,
    /// Whether the last batch asked for this one's memory.
    is_expected: bool,
}

impl<'a> Walkers<'a> {
    /// How many it holds.
    pub const LEN: usize = BATCH;

    /// For bodies that mostly have one mover.
    pub fn new(usual: &'a Mover) -> Self {
        Self {
            usual,
            position: Points::default(),
            remaining: Points::default(),
            normal: Points::default(),
            foothold: [0.0; BATCH],
            material: [0; BATCH],
            is_grounded: [false; BATCH],
            is_plain: [false; BATCH],
            movers: usual.numbers().map(|number| [number; BATCH]),
            own: SmallVec::new(),
            tilted: 0,
            is_expected: false,
        }
    }

    /// Takes a body and its shift, for the next [`walk`](Self::walk).
    #[inline]
    pub fn set(&mut self, index: usize, body: &Body, shift: [f64; 3]) {
        let ground = body.ground.unwrap_or(Ground::new([0.0; 3], 0.0, Entity::NONE));
        self.position.set(index, body.position);
        self.remaining.set(index, shift);
        self.normal.set(index, ground.normal);
        self.foothold[index] = ground.foothold;
        self.is_grounded[index] = body.ground.is_some();
        self.is_plain[index] = !body.is_displaced & (body.crushed_by == Entity::NONE) & (ground.entity == Entity::NONE);
    }

    /// The same for all, in vector lanes. Any that is displaced or crushed, or stands on a piece or a platform, must be left
    /// out of the walk.
    #[inline(always)]
    pub fn set_all(
        &mut self,
        positions: &[[f64; 3]; BATCH],
        shifts: &[[f64; 3]; BATCH],
        are_grounded: &[bool; BATCH],
        normals: &[[f32; 3]; BATCH],
        footholds: &[f32; BATCH],
    ) {
        for index in 0..BATCH {
            self.position.set(index, positions[index]);
            self.remaining.set(index, shifts[index]);
            self.normal.set(index, normals[index]);
        }
        self.foothold = *footholds;
        self.is_grounded = *are_grounded;
        self.is_plain = [true; BATCH];
    }

    /// Gives a body a mover of its own, for the next [`walk`](Self::walk).
    pub fn set_mover(&mut self, index: usize, mover: &Mover) {
        self.tilted |= u64::from(!mover.frame.is_upright()) << index;
        self.movers.iter_mut().zip(mover.numbers()).for_each(|(numbers, number)| numbers[index] = number);
        self.own.push((index, mover.ignores));
    }

    /// Moves those of the `wanted` that keep to open ground or open air, several times as fast as one by one. It takes and
    /// returns a bit for each. No piece or platform is near those that it returns, and they run into nothing.
    ///
    /// The others are for [`Mover::ride`] and [`Mover::walk`]. The result is the same to the bit either way.
    ///
    /// `next` are the feet of the batch that follows, if any. The level around them is loaded into the CPU's cache meanwhile.
    pub fn walk(&mut self, geometry: &Geometry, wanted: u32, mut next: &[[f64; 3]]) -> u32 {
        let _floats = StandardFloats::enter();
        // Without vectors it would gain nothing, and so the solver alone can check it.
        let is_of_use = !geometry.simd.is_fallback() && self.usual.frame.is_upright();
        let admitted = if is_of_use { dispatch!(geometry.simd, _ => self.admit()) } else { 0 };
        let mut active = u64::from(wanted) & admitted & !std::mem::take(&mut self.tilted);
        let mut arrived = 0;
        Scratch::with(|Scratch { pairs, .. }| {
            if !std::mem::replace(&mut self.is_expected, !next.is_empty()) {
                ones(active).for_each(|index| {
                    geometry.cells.prefetch_cell(geometry.cells.layout.cell_at(self.position.get(index)))
                });
            }
            while active != 0 {
                let next = std::mem::take(&mut next);
                let [moved, unfinished] =
                    dispatch!(geometry.simd, simd => self.substep(simd, geometry, pairs, active, next));
                arrived |= moved & !unfinished;
                active = moved & unfinished;
                // A round costs about as much for one as for all, and more than the solver takes for one.
                if active.is_power_of_two() {
                    break;
                }
            }
        });
        for (index, _) in self.own.drain(..) {
            self.movers.iter_mut().zip(self.usual.numbers()).for_each(|(numbers, number)| numbers[index] = number);
        }
        self.is_plain = [false; BATCH];
        arrived as u32
    }

    /// Gives a body that has arrived the result of its walk.
    #[inline(always)]
    pub fn apply(&self, index: usize, body: &mut Body) {
        body.position = self.position(index);
        body.ground = self.is_grounded[index].then(|| self.ground(index));
        if self.is_grounded[index] {
            body.velocity[1] = 0.0;
        }
    }

    /// Where one has arrived.
    #[inline(always)]
    pub fn position(&self, index: usize) -> [f64; 3] {
        self.position.get(index)
    }

    /// What one that has arrived stands on, if it did stand on anything. None of them takes off or lands.
    #[inline(always)]
    pub fn ground(&self, index: usize) -> Ground {
        let ground = Ground::new(self.normal.get(index), self.foothold[index], Entity::NONE);
        Ground { material: self.material[index], ..ground }
    }

    /// Gives those that are plain, stay on any ground that they have, and have a finite shift. That is made level on the ground.
    #[inline(always)]
    fn admit(&mut self) -> u64 {
        for index in 0..BATCH {
            let shift: DVec3 = self.remaining.get(index);
            let is_grounded = self.is_grounded[index];
            self.is_plain[index] &= !(is_grounded & (shift.y > 0.0)) & (shift.length_squared() < f64::INFINITY);
            self.remaining.set(index, shift.with_y(pick(is_grounded, 0.0, shift.y)));
        }
        mask(&self.is_plain)
    }

    /// One substep of the `active`. It gives those that it has moved, and those that have some of their shift left.
    #[inline(always)]
    fn substep<S: Simd>(
        &mut self,
        simd: S,
        geometry: &Geometry,
        pairs: &mut Pairs,
        mut active: u64,
        next: &[[f64; 3]],
    ) -> [u64; 2] {
        let mut shifts = Points::default();
        let mut unfinished = 0;
        for index in ones(active & !self.take_whole_shifts(&mut shifts)) {
            match self.cut_substep(index) {
                Some(shift) => shifts.set(index, shift),
                None => active ^= 1 << index,
            }
            unfinished |= u64::from(self.remaining.get::<DVec3>(index) != DVec3::ZERO) << index;
        }
        if !(geometry.pieces.list().is_empty() && geometry.platforms.list().is_empty()) {
            active &= !self.near_instances(geometry, &shifts, active);
        }

        self.place_feet(geometry, &shifts, &mut pairs.feet);
        active &= pairs.list(simd, geometry, &self.position, active, &|index| self.ignores(index));
        let layout = geometry.cells.layout;
        let mut cells = [0; BATCH];
        cells.iter_mut().zip(next).for_each(|(cell, feet)| *cell = layout.cell_at((*feet).into()));
        pairs.lower(simd, geometry, &cells[..next.len().min(BATCH)]);
        pairs.find_tops(simd, geometry, active, mask(&self.is_grounded), &mut self.material);
        [self.advance(&shifts, &pairs.tops, active), unfinished]
    }

    /// It gives those whose shift is one substep.
    #[inline(always)]
    fn take_whole_shifts(&self, shifts: &mut Points<f32>) -> u64 {
        let mut is_whole = [false; BATCH];
        for (index, is_whole) in is_whole.iter_mut().enumerate() {
            let remaining: DVec3 = self.remaining.get(index);
            *is_whole = self.mover(index).is_one_substep(remaining);
            shifts.set(index, Vec3::ZERO + remaining.as_vec3());
        }
        mask(&is_whole)
    }

    /// Nothing, if the move begins with a cast.
    #[inline(never)]
    fn cut_substep(&mut self, index: usize) -> Option<Vec3> {
        let mover = self.mover(index);
        let mut remaining = self.remaining.get(index);
        let shift =
            (!mover.is_long(remaining, self.is_grounded[index])).then(|| mover.take_even_substep(&mut remaining))?;
        self.remaining.set(index, remaining);
        Some(Vec3::ZERO + shift)
    }

    #[inline(never)]
    fn near_instances(&self, geometry: &Geometry, shifts: &Points<f32>, active: u64) -> u64 {
        let is_near = |index: &usize| {
            let region = self.foot(*index, shifts.get(*index)).region;
            let corners = region.union(&self.mover(*index).ride_region(region.origin)).corners(region.origin);
            geometry.pieces.touch(geometry.simd, corners) || geometry.platforms.touch(geometry.simd, corners)
        };
        ones(active).filter(is_near).fold(0, |near, index| near | 1 << index)
    }

    #[inline(always)]
    fn place_feet(&self, geometry: &Geometry, shifts: &Points<f32>, feet: &mut Feet) {
        let layout = geometry.cells.layout;
        for index in 0..BATCH {
            feet.set(index, &self.foot(index, shifts.get(index)), &layout);
        }
    }

    #[inline(always)]
    fn foot(&self, index: usize, shift: Vec3) -> Foot {
        let mover = self.mover(index);
        let is_grounded = self.is_grounded[index];
        let length = shift.length();
        let is_rising = !is_grounded & (shift.y >= 0.0);
        let limits = StepLimits::new(&mover, None, if is_rising { shift.y } else { 0.0 }, length);
        Foot {
            region: mover.walk_region(self.position.get(index), is_grounded.then_some(self.ground(index)), length),
            shift,
            radius: mover.hull.radius,
            lowest: if is_grounded { -limits.rise } else { shift.y },
            head: limits.head(mover.hull),
            is_rising,
        }
    }

    /// Moves the `active`, and gives those for whom that is right.
    #[inline(always)]
    fn advance(&mut self, shifts: &Points<f32>, tops: &Tops, active: u64) -> u64 {
        let mut is_right = [false; BATCH];
        for (index, is_right) in is_right.iter_mut().enumerate() {
            let mover = self.mover(index);
            let shift: Vec3 = shifts.get(index);
            let top = tops.get(index);
            let is_grounded = self.is_grounded[index];
            let before = self.ground(index);
            let limits = StepLimits::new(&mover, Some(before), 0.0, shift.length());
            let is_on_slope = limits.is_plainly_slope(&top) & (top.surface.y >= mover.cos_max_slope);
            let is_clear = top.rank < shift.y - 2.0 * ROUNDING;
            *is_right = is_grounded & is_on_slope & (top.rank > f32::NEG_INFINITY) | !is_grounded & is_clear;

            let is_active = active as u32 >> index & 1 == 1;
            let rise = if is_grounded { without_noise(Vec3::ZERO, shift.with_y(top.rest)).y } else { shift.y };
            let position: DVec3 = self.position.get(index);
            self.position.set(index, pick(is_active, position + shift.with_y(rise).as_dvec3(), position));
            self.normal.set(index, pick(is_active, top.surface, before.normal.into()));
            self.foothold[index] = pick(is_active, top.point.y - top.rest, before.foothold);
        }
        mask(&is_right) & active
    }

    /// It is upright, and ignores nothing.
    #[inline(always)]
    fn mover(&self, index: usize) -> Mover {
        let [radius, neck, cos_max_slope, tan_max_slope, step_height, snap, max_substep] = &self.movers;
        Mover {
            hull: Hull { radius: radius[index], neck: neck[index] },
            cos_max_slope: cos_max_slope[index],
            tan_max_slope: tan_max_slope[index],
            step_height: step_height[index],
            snap: snap[index],
            max_substep: max_substep[index],
            frame: Frame::UPRIGHT,
            ignores: Ignores::NONE,
        }
    }

    fn ignores(&self, index: usize) -> &[Layer] {
        self.own.iter().rfind(|(own, _)| *own == index).map_or(&self.usual.ignores, |(_, ignores)| ignores)
    }
}

impl Mover {
    fn numbers(&self) -> [f32; 7] {
        let Self { hull, cos_max_slope, tan_max_slope, step_height, snap, max_substep, .. } = *self;
        [hull.radius, hull.neck, cos_max_slope, tan_max_slope, step_height, snap, max_substep]
    }
}
