//! The narrow phase of the ground: where the round foot comes to rest on each triangle if it is lowered from far above.
//!
//! That is a sphere cast straight down, in closed form, against the face and the three edges. The height of a walker is
//! the highest of these landings. It is a continuous function of where it stands and of nothing else, so it feels no
//! seam, creeps down no slope, and takes a stair the same way at any speed.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, dispatch, f32x8, mask32x8, prelude::*, u32x8};
use glam::Vec3;
use lockstride_engine::Entity;

use super::Nearby;
use super::nearby::PACKS;
use crate::wide::{Triangles, Vec3x8, bits, clamp, lanes, max, point};

/// Rounding may put a face this far below the edges of its neighbours, and it still counts as the higher. In metres.
const FACE_BONUS: f32 = 4e-5;
/// No foot lands on a triangle whose box is further than this from it. It is far more than any rounding. In metres.
pub(crate) const LANDING_SLACK: f32 = 1e-3;

/// Where the foot rests on one triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    /// The height of the feet.
    pub(crate) rest: f32,
    /// The point touched. Its x and z are relative to the capsule's axis.
    pub(crate) point: Vec3,
    /// The triangle's own normal.
    pub(crate) surface: Vec3,
    /// Whether the point is on the face, and not on an edge.
    pub(crate) is_face: bool,
    /// `rest`, with a little added to settle ties: for a face over an edge, and for a flatter triangle.
    pub(crate) rank: f32,
    pub(super) triangle: usize,
}

impl Landing {
    /// The direction from the point to the centre of the foot.
    #[inline]
    pub(crate) fn normal(&self, radius: f32) -> Vec3 {
        if self.is_face { self.surface } else { (Vec3::Y * (self.rest + radius) - self.point) / radius }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(super) struct Pack {
    rest: [f32; 8],
    rank: [f32; 8],
    point: [[f32; 8]; 3],
    /// Not 0 for a landing on a face.
    faces: [i32; 8],
    /// What the last [`classify`](Landings::classify) made of each.
    flags: [u32; 8],
    /// A bit for each triangle that the foot meets.
    met: u8,
}

impl Pack {
    /// That in a lane, where the triangle has a normal and an index.
    #[inline(always)]
    pub(super) fn get(&self, lane: usize, surface: Vec3, triangle: usize) -> Landing {
        Landing {
            rest: self.rest[lane],
            point: point(&self.point, lane),
            surface,
            is_face: self.faces[lane] != 0,
            rank: self.rank[lane],
            triangle,
        }
    }

    #[inline(always)]
    fn flagged(&self, normals: &[[f32; 16]; 3], flags_of: impl Fn(&Landing) -> u32) -> [u32; 8] {
        let mut flags = [0; 8];
        for (lane, own) in flags.iter_mut().enumerate() {
            *own = flags_of(&self.get(lane, point(normals, lane), lane));
        }
        flags
    }
}

/// The landings on all the nearby triangles, at one place.
pub(crate) struct Landings {
    packs: Vec<Pack>,
    /// The x and z of that place.
    place: [f32; 2],
    highest: Highest,
}

impl Default for Landings {
    fn default() -> Self {
        Self { packs: Vec::with_capacity(PACKS), place: [f32::NAN; 2], highest: Highest::NONE }
    }
}

/// The highest landing so far.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Highest {
    rank: f32,
    triangle: usize,
}

impl Highest {
    pub(crate) const NONE: Self = Self { rank: f32::NEG_INFINITY, triangle: 0 };

    #[inline(always)]
    pub(crate) fn offer(&mut self, landing: &Landing, counts: bool) {
        let Landing { rank, triangle, .. } = *landing;
        *self = select_unpredictable(counts & (rank > self.rank), Self { rank, triangle }, *self);
    }

    /// Those of the pack with an index.
    #[inline(always)]
    fn offer_pack<S: Simd>(&mut self, index: usize, ranks: f32x8<S>, counts: mask32x8<S>) {
        let ranks = counts.select(ranks, f32x8::splat(ranks.simd, f32::NEG_INFINITY));
        let rank = ranks.reduce_max();
        let triangle = 8 * index + bits(ranks.simd_eq(rank)).trailing_zeros() as usize;
        *self = select_unpredictable(rank > self.rank, Self { rank, triangle }, *self);
    }

    #[inline(always)]
    pub(crate) fn get(self, landings: &Landings, nearby: &Nearby) -> Option<Landing> {
        (self.rank > f32::NEG_INFINITY).then(|| landings.get(nearby, self.triangle))
    }
}

impl Landings {
    /// Call it whenever other triangles have been gathered.
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.place = [f32::NAN; 2];
    }

    /// Lowers a foot at the x and z of `at`, unless it was just lowered there. It returns the highest landing on a
    /// triangle that reaches below `head`.
    #[inline(always)]
    pub(crate) fn find(&mut self, nearby: &Nearby, at: Vec3, radius: f32, head: f32) -> Option<Landing> {
        if self.place != [at.x, at.z] {
            self.place = [at.x, at.z];
            self.lower_all(nearby, at.x, at.z, radius, head);
        }
        self.highest.get(self, nearby)
    }

    #[inline(never)]
    fn lower_all(&mut self, nearby: &Nearby, x: f32, z: f32, radius: f32, head: f32) {
        self.packs.clear();
        self.highest = dispatch!(nearby.simd, simd => {
            let axis = Vec3x8::splat(simd, Vec3::new(x, 0.0, z));
            let mut best = Highest::NONE;
            for (index, (pack, used)) in nearby.packs().enumerate() {
                let triangles = Triangles::load(simd, &pack.rows).from(axis);
                let (pack, rank) = lower(triangles, f32x8::splat(simd, radius), used);
                self.packs.push(pack);
                let counts = triangles.min().y.simd_lt(head) & SimdMask::from_bitmask(simd, used.into());
                best.offer_pack(index, rank, counts);
            }
            best
        });
    }

    #[inline(always)]
    pub(crate) fn each(&self, nearby: &Nearby, mut visit: impl FnMut(&Landing)) {
        for (index, pack) in self.packs.iter().enumerate() {
            for lane in lanes(pack.met) {
                visit(&self.get(nearby, 8 * index + lane));
            }
        }
    }

    /// Whether the foot meets any triangle with the y of its normal in a range.
    #[inline(always)]
    pub(crate) fn has_slopes(&self, nearby: &Nearby, range: Range<f32>) -> bool {
        self.packs.iter().zip(&nearby.packs).any(|(pack, triangles)| {
            let [_, ups, _] = &triangles.rows[3];
            pack.met & (0..8).fold(0, |bits, lane| bits | u8::from(range.contains(&ups[lane])) << lane) != 0
        })
    }

    #[inline(always)]
    fn get(&self, nearby: &Nearby, triangle: usize) -> Landing {
        let lane = triangle % 8;
        self.packs[triangle / 8].get(lane, point(&nearby.packs[triangle / 8].rows[3], lane), triangle)
    }

    /// Gives each landing the flags that `flags_of` makes of it, which must have no branch. It returns the highest that has
    /// each set of `wanted` flags, and all the flags that any has.
    #[inline(always)]
    pub(crate) fn classify<const N: usize>(
        &mut self,
        nearby: &Nearby,
        wanted: [u32; N],
        flags_of: impl Fn(&Landing) -> u32,
    ) -> ([Highest; N], u32) {
        dispatch!(nearby.simd, simd => {
            let mut highest = [Highest::NONE; N];
            let mut any = u32x8::splat(simd, 0);
            for (index, (pack, triangles)) in self.packs.iter_mut().zip(&nearby.packs).enumerate() {
                let is_met = mask32x8::from_bitmask(simd, pack.met.into());
                let flags = u32x8::load_array(simd, pack.flagged(&triangles.rows[3], &flags_of));
                let flags = is_met.select(flags, u32x8::splat(simd, 0));
                pack.flags = flags.into();
                any |= flags;
                for (highest, wanted) in highest.iter_mut().zip(wanted) {
                    highest.offer_pack(index, f32x8::load_array(simd, pack.rank), (flags & wanted).simd_eq(wanted));
                }
            }
            (highest, any.as_slice().iter().fold(0, |any, flags| any | flags))
        })
    }

    /// Sets a bit for each landing above a height that the last [`classify`](Self::classify) gave a flag, a byte to a pack. It says
    /// whether there are any.
    #[inline(never)]
    pub(crate) fn mark(&self, nearby: &Nearby, marks: &mut Vec<u8>, height: f32, flag: u32) -> bool {
        marks.clear();
        dispatch!(nearby.simd, simd => {
            let mut any = 0;
            for pack in &self.packs {
                let has_flag = (u32x8::load_array(simd, pack.flags) & flag).simd_eq(flag);
                let wanted = bits(has_flag & f32x8::load_array(simd, pack.rest).simd_gt(height));
                marks.push(wanted);
                any |= wanted;
            }
            any != 0
        })
    }
}

impl Nearby {
    #[inline]
    pub(crate) fn owner_of(&self, landing: &Landing) -> Entity {
        self.owner(landing.triangle)
    }

    #[inline]
    pub(crate) fn material_of(&self, landing: &Landing) -> u8 {
        self.tag(landing.triangle).material
    }

    /// The height of the highest corner of a landing's triangle.
    pub(crate) fn summit_of(&self, landing: &Landing) -> f32 {
        let [a, b, c, _] = &self.packs[landing.triangle / 8].rows;
        Vec3::from([a, b, c].map(|corner| corner[1][landing.triangle % 8])).max_element()
    }
}

#[inline(always)]
pub(super) fn lower<S: Simd>(triangles: Triangles<S>, radius: f32x8<S>, used: u8) -> (Pack, f32x8<S>) {
    let Triangles { a, b, c, normal } = triangles;
    let (mut center, mut point) = onto_edge(a, b, radius);
    for (other_center, other) in [onto_edge(b, c, radius), onto_edge(c, a, radius)] {
        point = Vec3x8::select(other_center.simd_gt(center), other, point);
        center = max(other_center, center);
    }

    let face_center = (normal.dot(a) + radius) / normal.y;
    let on_face = Vec3x8 { x: normal.x * -radius, y: face_center - normal.y * radius, z: normal.z * -radius };
    let a = a - on_face;
    let b = b - on_face;
    let c = c - on_face;
    // Two triangles compute the same product for the edge between them, so no point falls in the crack.
    let is_face = (a.cross_flat(b).simd_ge(0.0) & b.cross_flat(c).simd_ge(0.0))
        & (c.cross_flat(a).simd_ge(0.0) & normal.y.simd_gt(1e-5))
        // The plane and the edges of a sliver are mostly rounding, and must not catch a foot that is nowhere near it.
        & triangles.may_touch(radius + LANDING_SLACK, face_center - radius - LANDING_SLACK);

    let rest = is_face.select(face_center, center) - radius;
    let rank = rest + (is_face.select(normal.y + 1.0, normal.y)) * FACE_BONUS;
    let met = bits(rest.simd_gt(f32::NEG_INFINITY)) & used;
    let point = Vec3x8::select(is_face, on_face, point).to_rows();
    (Pack { rest: rest.into(), rank: rank.into(), point, met, faces: is_face.to_vector().into(), flags: [0; 8] }, rank)
}

/// The height of the foot's centre on an edge, or minus infinity if it passes by, and the point touched.
#[inline(always)]
fn onto_edge<S: Simd>(from: Vec3x8<S>, to: Vec3x8<S>, radius: f32x8<S>) -> (f32x8<S>, Vec3x8<S>) {
    // The upright plane through the edge cuts a circle from the foot, and that circle comes to rest on the edge.
    let edge = to - from;
    let run = edge.dot_flat(edge);
    let aside = from.cross_flat(edge);
    let uphill = (max(run * (radius * radius) - aside * aside, 0.0) / (run + edge.y * edge.y)).sqrt() * edge.y;
    let point = from + edge * clamp((uphill - from.dot_flat(edge)) / run, 0.0, 1.0);

    // A steep edge is touched at the foot's very rim, which rounding must not turn into a miss.
    let lift = -point.dot_flat(point) + radius * radius;
    let center = point.y + max(lift, 0.0).sqrt();
    (lift.simd_gt(radius * -2e-4).select(center, f32x8::splat(run.simd, f32::NEG_INFINITY)), point)
}
