//! A slow judge of capsule movers. It works in `f64` from a level's own triangles, and sees only where a body is: it
//! shares no code with any mover, and believes none of its flags.

mod distance;
mod grid;
mod watch;

use distance::{Segment, area, cut, gap};
use grid::Grid;
use lockstride::levels::Mesh;
use lockstride::math::max;
pub use watch::{Fault, Watch};

use crate::vector::{UP, Vector};

/// The deepest overlap that is no fault, in metres.
pub const MAX_DEPTH: f64 = 0.01;
/// More than the gap that any mover leaves around its capsule.
const MARGIN: f64 = 0.025;
/// The cosine of 43 degrees. Nearer to the slope limit than that, movers may differ on what is walkable.
const WALKABLE: f64 = 0.731;

/// A capsule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// Its lowest point.
    pub feet: Vector,
    /// From there toward its head. What is said of ground holds only if this is [`UP`].
    pub up: Vector,
    /// In metres.
    pub radius: f64,
    /// From the feet to the top of the head.
    pub height: f64,
}

impl Capsule {
    /// A character of the default size.
    pub fn at(feet: impl Into<Vector>) -> Self {
        Self { feet: feet.into(), up: UP, radius: 0.3, height: 1.8 }
    }

    fn core(self) -> Segment {
        [self.feet + self.up * self.radius, self.feet + self.up * (self.height - self.radius)]
    }
}

/// Where a capsule comes nearest to the level.
#[derive(Clone, Copy)]
struct Contact {
    /// Negative for an overlap.
    clearance: f64,
    /// How far up the way from the level to the capsule points, from -1 to 1.
    lift: f64,
    /// How level the triangle is, from 0 to 1.
    flatness: f64,
}

impl Contact {
    fn is_ground(self) -> bool {
        self.lift >= WALKABLE && self.flatness >= WALKABLE
    }
}

/// A level, ready to be asked about capsules. Triangles have two sides, and those of no area do not count.
pub struct Checker(Grid);

impl Checker {
    /// Takes a copy of the triangles.
    pub fn new(mesh: &Mesh) -> Self {
        let triangles = mesh.triangles().iter().map(|triangle| triangle.map(Vector::from));
        Self(Grid::new(triangles.filter(|triangle| area(*triangle).length() > 1e-12).collect()))
    }

    /// How far the level reaches into a capsule, from 0 to its radius.
    pub fn depth(&self, capsule: Capsule) -> f64 {
        self.nearest(capsule, 0.0).map_or(0.0, |contact| max(-contact.clearance, 0.0))
    }

    /// Whether the capsule's axis cuts a triangle on the straight way to `feet`.
    ///
    /// A real path bends, but a sound one cannot be mistaken unless it is longer than the capsule is wide.
    pub fn passes_through(&self, from: Capsule, feet: Vector) -> bool {
        self.passes_between(from, Capsule { feet, ..from })
    }

    /// The same for one that also turns or changes its size.
    pub fn passes_between(&self, from: Capsule, to: Capsule) -> bool {
        let [a, b] = from.core();
        let [d, c] = to.core();
        self.0.near(&[a, b, c, d], 0.0).any(|triangle| cut([a, b, c], triangle) || cut([a, c, d], triangle))
    }

    /// Whether a capsule on the ground could follow it for 10 cm along `heading`, and touch nothing else.
    pub fn is_open(&self, mut capsule: Capsule, heading: Vector) -> bool {
        for _ in 0..=5 {
            // Hovering at the margin makes anything within it the nearest thing.
            for _ in 0..4 {
                match self.nearest(capsule, 3.0 * MARGIN) {
                    Some(contact) if contact.is_ground() => {
                        capsule.feet.y += (MARGIN - contact.clearance) / contact.lift
                    }
                    _ => return false,
                }
            }
            capsule.feet = capsule.feet + heading.flat().unit() * 0.02;
        }
        true
    }

    fn nearest(&self, capsule: Capsule, reach: f64) -> Option<Contact> {
        let core = capsule.core();
        let contacts = self.0.near(&core, capsule.radius + reach).map(|triangle| {
            let way = gap(triangle, core);
            let flatness = area(triangle).unit().y.abs();
            Contact { clearance: way.length() - capsule.radius, lift: way.unit().y, flatness }
        });
        // On an edge the flatter triangle wins, or the buried sides of flush boxes would hide the floor.
        let rank = |contact: &Contact| contact.clearance - 1e-9 * contact.flatness;
        contacts.filter(|contact| contact.clearance <= reach).min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }
}
