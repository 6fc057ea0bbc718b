//! A swerve is the cosine and the sine of a turn away from the route, to the right. Neighbours read a walker's manner from it.

pub(super) const HALT: [f32; 2] = [0.0; 2];
pub(super) const STEP_BACK: [f32; 2] = [-0.5, 0.0];
/// It leads a little back too, since a jam has no room to either side until it has grown longer.
pub(super) const SIDESTEP: [f32; 2] = [-0.5, 0.866];
/// A retreat may be in any direction, so it is told by its pace.
pub(super) const RETREAT_PACE: f32 = 0.9;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Onward,
    /// It is getting out of an oncoming stream.
    Sidestep,
    /// It is making way.
    Retreat,
}

#[inline]
pub(super) fn manner(swerve @ [cos, sin]: [f32; 2]) -> Manner {
    match cos * cos + sin * sin {
        _ if swerve == SIDESTEP => Manner::Sidestep,
        0.5..0.9 => Manner::Retreat,
        _ => Manner::Onward,
    }
}
