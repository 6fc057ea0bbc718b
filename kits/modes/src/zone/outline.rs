//! A zone as it was at one time, for a kit that keeps a map of the level.

use lockstride_engine::Name;

use super::Shape;
use super::gravity::Gravity;

/// What a zone does to the bodies that walk through it. Two are equal if they do the same.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// The least and the greatest corner of the box around it.
    pub bounds: [[f64; 3]; 2],
    /// Its tags.
    pub tags: Vec<Name>,
    is_round: bool,
    gravity: Option<Gravity>,
}

impl Outline {
    /// Nothing for one that is nowhere.
    pub(super) fn new(shape: Shape, tags: &[Name], gravity: Option<Gravity>) -> Option<Self> {
        let is_round = matches!(shape, Shape::Sphere { .. });
        Some(Self { bounds: shape.bounds()?.map(Into::into), tags: tags.into(), is_round, gravity })
    }
}
