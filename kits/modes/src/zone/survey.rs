//! A first look at a move. Nearly all are well inside or outside every zone, and this tells so without a branch.

use glam::{DVec2, DVec3, Vec3Swizzles};
use lockstride_engine::Name;
use smallvec::SmallVec;

use super::Shape;
use crate::body::Feet;

/// The most moves in one survey, and the bits of a `u64`.
pub(crate) const BATCH: usize = Feet::MAX;

/// Places in the list of zones, in order.
pub(crate) type Near = SmallVec<[u32; 32]>;

/// What a move may have to do with the zones.
#[derive(Clone, Copy, Default)]
pub(crate) struct Survey {
    /// False if it surely crosses no edge.
    pub(crate) may_cross: bool,
    /// At least the [`tag_bits`] of the zones that hold both its ends.
    pub(crate) tags: u64,
}

/// Any shape, as the points within some distance of a box.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Extent {
    corners: [DVec3; 2],
    reach_squared: f64,
    tags: u64,
}

/// Tags as a set of bits. Two may share one, which costs only time.
pub(crate) fn tag_bits(tags: &[Name]) -> u64 {
    tags.iter().fold(0, |bits, tag| bits | 1 << (tag.to_bits() % 64))
}

impl Extent {
    pub(super) fn new(shape: Shape, tags: &[Name]) -> Self {
        let (corners, reach_squared) = match (shape, shape.bounds()) {
            (Shape::Sphere { center, radius }, _) => ([center; 2], radius * radius),
            (_, Some(corners)) => (corners, 0.0),
            (_, None) => ([DVec3::ZERO; 2], -1.0),
        };
        Self { corners, reach_squared, tags: tag_bits(tags) }
    }

    /// Its least and greatest x and y, unless it is nowhere.
    pub(super) fn bounds(&self) -> Option<[DVec2; 2]> {
        let reach = (self.reach_squared >= 0.0).then(|| self.reach_squared.sqrt())?;
        Some([self.corners[0].xy() - reach, self.corners[1].xy() + reach])
    }
}

impl Survey {
    /// As [`add`](Self::add), for the only zone.
    #[inline(always)]
    pub(super) fn of(zone: &Extent, low: DVec3, high: DVec3) -> Self {
        let mut survey = Self::default();
        survey.add(zone, low, high);
        survey
    }

    /// Takes in one zone. The move lies in the box from `low` to `high`.
    #[inline(always)]
    pub(super) fn add(&mut self, zone: &Extent, low: DVec3, high: DVec3) {
        let [min, max] = zone.corners;
        let is_within = |gaps: DVec3| gaps.max(DVec3::ZERO).length_squared() <= zone.reach_squared;
        let touches = is_within((min - high).max(low - max));
        let holds_all = is_within((min - low).max(high - max));
        self.may_cross |= touches & !holds_all;
        self.tags |= zone.tags & u64::from(touches).wrapping_neg();
    }
}
