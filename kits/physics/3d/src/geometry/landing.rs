//! The narrow phase of the ground: where the round foot comes to rest on each triangle if it is lowered from far above.
//!
//! That is a sphere cast straight down, in closed form, against the face and the three edges. The height of a walker is
//! the highest of these landings. It is a continuous function of where it stands and of nothing else, so it feels no
//! seam, creeps down no slope, and takes a stair the same way at any speed.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Simd, dispatch, f32x8, prelude::*};
use glam::Vec3;
use lockstride_engine::Entity;

use super::Nearby;
use super::nearby::PACKS;
use crate::wide::{Triangles, Vec3x8, bits, clamp, lanes, max, point};

/// Rounding may put a face this far below the edges of its neighbours, and it still counts as the higher. In metres.
const FACE_BONUS: f32 = 4e-5;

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
    triangle: usize,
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
struct Pack {
    rest: [f32; 8],
    rank: [f32; 8],
    point: [[f32; 8]; 3],
    /// A bit for each triangle that the foot meets.
    met: u8,
    faces: u8,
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
#[derive(Clone, Copy)]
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
                let (pack, rank) = lower(triangles, radius, used);
                self.packs.push(pack);
                let counts = triangles.min().y.simd_lt(head) & SimdMask::from_bitmask(simd, used.into());
                let ranks = counts.select(rank, f32x8::splat(simd, f32::NEG_INFINITY));
                let rank = ranks.reduce_max();
                let triangle = 8 * index + bits(ranks.simd_eq(rank)).trailing_zeros() as usize;
                best = select_unpredictable(rank > best.rank, Highest { rank, triangle }, best);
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
        let pack = &self.packs[triangle / 8];
        let lane = triangle % 8;
        Landing {
            rest: pack.rest[lane],
            point: point(&pack.point, lane),
            surface: point(&nearby.packs[triangle / 8].rows[3], lane),
            is_face: pack.faces >> lane & 1 == 1,
            rank: pack.rank[lane],
            triangle,
        }
    }

    /// Sets a bit for each wanted landing above a height, a byte to a pack, and says whether there are any.
    #[inline(always)]
    pub(crate) fn mark(
        &self,
        nearby: &Nearby,
        marks: &mut Vec<u8>,
        height: f32,
        is_wanted: impl Fn(&Landing) -> bool,
    ) -> bool {
        marks.clear();
        let mut any = 0;
        for (index, pack) in self.packs.iter().enumerate() {
            let above = (0..8).fold(0, |above, lane| above | u8::from(pack.rest[lane] > height) << lane);
            let mut wanted = 0;
            for lane in lanes(pack.met & above) {
                wanted |= u8::from(is_wanted(&self.get(nearby, 8 * index + lane))) << lane;
            }
            marks.push(wanted);
            any |= wanted;
        }
        any != 0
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
fn lower<S: Simd>(triangles: Triangles<S>, radius: f32, used: u8) -> (Pack, f32x8<S>) {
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
        & (c.cross_flat(a).simd_ge(0.0) & normal.y.simd_gt(1e-5));

    let rest = is_face.select(face_center, center) - radius;
    let rank = rest + (is_face.select(normal.y + 1.0, normal.y)) * FACE_BONUS;
    let met = bits(rest.simd_gt(f32::NEG_INFINITY)) & used;
    let point = Vec3x8::select(is_face, on_face, point).to_rows();
    (Pack { rest: rest.into(), rank: rank.into(), point, met, faces: bits(is_face) }, rank)
}

/// The height of the foot's centre on an edge, or minus infinity if it passes by, and the point touched.
#[inline(always)]
fn onto_edge<S: Simd>(from: Vec3x8<S>, to: Vec3x8<S>, radius: f32) -> (f32x8<S>, Vec3x8<S>) {
    // The upright plane through the edge cuts a circle from the foot, and that circle comes to rest on the edge.
    let edge = to - from;
    let run = edge.dot_flat(edge);
    let aside = from.cross_flat(edge);
    let uphill = (max(run * (radius * radius) - aside * aside, 0.0) / (run + edge.y * edge.y)).sqrt() * edge.y;
    let point = from + edge * clamp((uphill - from.dot_flat(edge)) / run, 0.0, 1.0);

    // A steep edge is touched at the foot's very rim, which rounding must not turn into a miss.
    let lift = -point.dot_flat(point) + radius * radius;
    let center = point.y + max(lift, 0.0).sqrt();
    (lift.simd_gt(-2e-4 * radius).select(center, f32x8::splat(run.simd, f32::NEG_INFINITY)), point)
}
