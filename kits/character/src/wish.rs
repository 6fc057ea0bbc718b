/// What a character asks for in one tick: the result of the stage `intent`. A [part](crate::moves::MoveSpec::part_of) may
/// change it before the controller acts on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wish {
    /// The x and z of the move input in the world, at most of length 1.
    pub way: [f64; 2],
    /// Whether it asks for its mode's `runSpeed`.
    pub sprint: bool,
    /// Whether it asks for the low capsule.
    pub crouch: bool,
    /// In a `vertical` mode: 1 to go up, and -1 to go down.
    pub climb: f64,
    /// The x and z of a velocity that is added to the asked one, such as a wind's. In m/s.
    pub drift: Option<[f64; 2]>,
    /// The least upward velocity, in place of what the mode's `maxFall` gives. In m/s.
    pub least_rise: Option<f64>,
}
