//! Leaves out the corners that a path does not need. The search keeps one window for each portal, and so may turn in open ground.

use glam::{DVec3, Vec3Swizzles};

use super::search::Waypoint;
use super::spot::Spot;
use super::tiles::Graph;

impl Graph {
    /// Both ends of every link stay.
    pub(crate) fn smooth(&self, start: Spot, path: impl Iterator<Item = Waypoint>) -> impl Iterator<Item = Waypoint> {
        let mut path = path.peekable();
        let mut from = Some(start);
        std::iter::from_fn(move || {
            let mut kept = path.next()?;
            while let Some(from) = from.filter(|_| kept.link.is_none())
                && let Some(next) =
                    path.next_if(|next| self.is_shortcut(from, (kept.spot.at, kept.cost), (next.spot.at, next.cost)))
            {
                kept = next;
            }
            from = kept.link.is_none().then_some(kept.spot);
            Some(kept)
        })
    }

    /// Whether the straight way to the `next` waypoint is open, and costs no more than that by a `corner`. Each comes with the
    /// cost of the rest.
    pub(crate) fn is_shortcut(&self, from: Spot, corner: (DVec3, f64), next: (DVec3, f64)) -> bool {
        let Some(straight) = self.sight(from, next.0, 0.0) else { return false };
        let is_plain = straight <= from.at.xz().distance(next.0.xz()) * self.least_cost + 1e-6;
        let slack = 2.0 * self.agent.cell;
        is_plain || self.sight(from, corner.0, slack).is_none_or(|cost| straight + next.1 <= cost + corner.1 + slack)
    }
}
