//! The bounded arena.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::circle::Point;
use crate::{OptionError, Wrap, options};

/// A side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    /// At the least x.
    Left,
    /// At the greatest x.
    Right,
    /// At the least y.
    Top,
    /// At the greatest y.
    Bottom,
}

/// What an edge does to a circle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Rule {
    /// Stops it on that axis.
    #[default]
    Block,
    /// Reflects its velocity and the rest of its move.
    Bounce,
    /// Moves it to the opposite edge as its centre crosses.
    Wrap,
    /// Reports the crossing, and lets it pass.
    Kill,
    /// Nothing.
    Ignore,
}

/// A circle met an edge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Contact {
    /// Which one.
    pub edge: Edge,
    /// What it did.
    pub rule: Rule,
    /// The speed into the edge, relative to it and before any bounce.
    pub speed: f64,
}

/// A rectangle with a rule for each edge. It keeps circles in, or out if it is [`solid`](Self::solid).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(crate) origin: Point,
    pub(crate) size: Point,
    pub(crate) rules: [Rule; 4],
    pub(crate) restitution: f64,
    pub(crate) is_solid: bool,
}

impl Edge {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];
    pub(crate) const NAMES: [&str; 4] = ["left", "right", "top", "bottom"];
}

impl Rule {
    pub(crate) const NAMES: [&str; 5] = ["block", "bounce", "wrap", "kill", "ignore"];

    pub(crate) fn stops(self) -> bool {
        matches!(self, Self::Block | Self::Bounce)
    }
}

impl Bounds {
    /// The arena with this top-left corner and size, one rule for all its edges, and a restitution of 1.
    ///
    /// # Errors
    /// If a side is under 0.001, or a number is beyond 1e9.
    pub fn new(origin: [f64; 2], size: [f64; 2], rule: Rule) -> Result<Self, OptionError> {
        options::rectangle(origin, size)?;
        Ok(Self { origin, size, rules: [rule; 4], restitution: 1.0, is_solid: false })
    }

    /// With another rule for one edge.
    #[must_use]
    pub fn with_rule(mut self, edge: Edge, rule: Rule) -> Self {
        self.rules[edge as usize] = rule;
        self
    }

    /// With bounces that keep this share of the speed into the edge.
    ///
    /// # Errors
    /// If it is not from 0 to 1.
    pub fn with_restitution(self, restitution: f64) -> Result<Self, OptionError> {
        options::within("restitution", &[restitution], 0.0, 1.0).map(|()| Self { restitution, ..self })
    }

    /// A copy with every edge moved inward by `margin`.
    ///
    /// # Errors
    /// If that leaves nothing.
    pub fn inset(self, margin: f64) -> Result<Self, OptionError> {
        let origin = self.origin.map(|part| part + margin);
        let size = self.size.map(|side| side - 2.0 * margin);
        options::rectangle(origin, size).map(|()| Self { origin, size, ..self })
    }

    /// As an inner box, which is hit from outside. A circle meets it as its bounding square would, and
    /// [`Rule::Wrap`] does nothing. If all its edges block or bounce, a circle that starts in it is pushed out.
    #[must_use]
    pub fn solid(self) -> Self {
        Self { is_solid: true, ..self }
    }

    /// Its top-left corner.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// Its width and height.
    pub fn size(&self) -> [f64; 2] {
        self.size
    }

    /// The rule of an edge.
    pub fn rule(&self, edge: Edge) -> Rule {
        self.rules[edge as usize]
    }

    /// The axes on which both edges wrap.
    pub(crate) fn seams(&self) -> Wrap {
        let wraps = |axis: usize| !self.is_solid && self.rules[2 * axis..][..2] == [Rule::Wrap; 2];
        Wrap { origin: self.origin, size: [0, 1].map(|axis| if wraps(axis) { self.size[axis] } else { f64::INFINITY }) }
    }
}

impl From<Wrap> for Bounds {
    fn from(Wrap { origin, size }: Wrap) -> Self {
        Self { origin, size, rules: [Rule::Wrap; 4], restitution: 1.0, is_solid: false }
    }
}
