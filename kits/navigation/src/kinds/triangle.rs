//! The heights at which a triangle is in the way of an upright capsule, point by point.
//!
//! The top of such a span is where the round foot comes to rest on the triangle, and its bottom where the round head does from below.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::math;

use crate::area::Area;
use crate::body::Agent;
use crate::graph::{Footing, SIDE, Span};

/// The mover keeps a millimetre from walls.
const SKIN: f64 = 1.5e-3;
/// How far from an edge of its ground a body's axis may be, in radii. The mover allows twice that, but a path should not.
const OVERHANG: f64 = 0.32;

struct Side {
    start: DVec3,
    /// In the ground plan, and of length 1. The triangle is on its left.
    along: DVec2,
    length: f64,
    slope: f64,
    /// The sine of that.
    rise: f64,
}

/// A ball that touches the triangle.
#[derive(Clone, Copy)]
struct Touch {
    center: f64,
    contact: f64,
}

pub(super) fn add_spans(spans: &mut Vec<Span>, corners: [DVec3; 3], material: u8, agent: &Agent, tile: Area) {
    let radius = agent.radius + SKIN;
    let [a, mut b, mut c] = corners;
    let around = Area::spanning(a, b).union(Area::spanning(c, c)).grown(radius);
    let Some(area) = around.intersection(tile) else { return };
    if (b - a).xz().perp_dot((c - a).xz()) < 0.0 {
        std::mem::swap(&mut b, &mut c);
    }
    let normal = (c - a).cross(b - a).normalize_or_zero();
    let is_wall = normal.y < 1e-6;
    let is_walkable = !is_wall && normal.xz().length() <= normal.y * agent.max_slope;
    let summit = math::max(a.y, math::max(b.y, c.y));
    let gradient = -normal.xz() / math::max(normal.y, 1e-6);
    let sides = [[a, b], [b, c], [c, a]].map(|[start, end]| Side::new(start, end));
    // From a ball's centre to where it rests on the face.
    let downhill = normal.xz() * radius;
    let lean = sides.each_ref().map(|side| side.along.perp_dot(downhill));

    let [xs, zs] = [0, 1].map(|axis| {
        let point = |place: f64| (place - tile.min[axis]) / agent.cell;
        point(area.min[axis]) as usize..SIDE.min(point(area.max[axis]) as usize + 2)
    });
    for z in zs {
        for x in xs.clone() {
            let at = tile.min + DVec2::new(x as f64, z as f64) * agent.cell;
            let depths = sides.each_ref().map(|side| side.along.perp_dot(at - side.start.xz()));
            if depths.iter().any(|depth| *depth <= -radius) {
                continue;
            }
            // `up` is 1 for a ball on top, and -1 for one below.
            let touch = |up: f64| {
                if !is_wall && (0..3).all(|side| depths[side] >= up * lean[side]) {
                    let contact = a.y + gradient.dot(at - downhill * up - a.xz());
                    return Some((Touch { center: contact + up * radius * normal.y, contact }, true));
                }
                let touches = sides.iter().filter_map(|side| side.touch(at, radius, up));
                touches
                    .reduce(|best, it| if up * it.center > up * best.center { it } else { best })
                    .map(|it| (it, false))
            };
            let Some(((foot, is_on_face), (head, _))) = touch(1.0).zip(touch(-1.0)) else { continue };
            let lift = foot.center - foot.contact;
            let is_over_it = || {
                depths.iter().all(|depth| *depth >= 0.0) || lift * lift >= (1.0 - OVERHANG * OVERHANG) * radius * radius
            };
            let footing = match is_walkable {
                true if is_on_face || is_over_it() => Footing::Firm,
                true if lift * lift * (1.0 + agent.max_slope * agent.max_slope) >= radius * radius => Footing::Edge,
                _ => Footing::Steep,
            };
            let bottom = head.center + radius - agent.height;
            let point = (z * SIDE + x) as u16;
            let top = foot.center - radius;
            // A bevel is a step as high as its top, and a bank is none.
            let support = if is_walkable { foot.contact } else { summit };
            let aside = math::max(1.0 - (lift / radius) as f32 * (lift / radius) as f32, 0.0).sqrt();
            spans.push(Span { point, bottom, top, support, aside, footing, material, is_one_way: false });
        }
    }
}

impl Side {
    fn new(start: DVec3, end: DVec3) -> Self {
        let length = (end - start).xz().length();
        if length < 1e-9 {
            // The other two sides end at the ends of an upright one.
            return Self { start, along: DVec2::ZERO, length: 0.0, slope: 0.0, rise: 0.0 };
        }
        let height = end.y - start.y;
        Self {
            start,
            along: (end - start).xz() / length,
            length,
            slope: height / length,
            rise: height / start.distance(end),
        }
    }

    /// The plane of the side cuts the ball in a circle, which rests on the side or on one of its ends.
    #[inline]
    fn touch(&self, at: DVec2, radius: f64, up: f64) -> Option<Touch> {
        let offset = at - self.start.xz();
        let aside = self.along.perp_dot(offset);
        let squared = radius * radius - aside * aside;
        (squared > 0.0 && self.length > 0.0).then_some(())?;
        let middle = self.along.dot(offset);
        let place = math::clamp(middle + up * squared.sqrt() * self.rise, 0.0, self.length);
        let left = squared - (place - middle) * (place - middle);
        let contact = self.start.y + self.slope * place;
        (left >= 0.0).then(|| Touch { center: contact + up * left.sqrt(), contact })
    }
}
