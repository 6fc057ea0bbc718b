//! What a controller asks of the solver, and what it answers.

use lockstride_engine::Entity;
use lockstride_levels::Tile;
use lockstride_spatial::lanes::Lanes;

/// One body's move. The solver keeps no state, so the controller hands back what the last [`Outcome`] said.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The top-left corner, which is in nothing solid: see [`depenetrate`](super::BoxSolver::depenetrate).
    pub position: [f64; 2],
    /// Its own, in tiles/s.
    pub velocity: [f64; 2],
    /// The mover that it stood on, or [`Entity::NONE`].
    pub carrier: Entity,
    /// Whether its last move ended on a floor.
    pub was_grounded: bool,
    /// Whether the last [`Outcome::walls`] had either.
    pub was_at_wall: bool,
    /// The last [`Outcome::is_crushed`].
    pub was_crushed: bool,
    /// The last [`Outcome::is_in_hazard`].
    pub was_in_hazard: bool,
    /// The last [`Outcome::is_in_goal`].
    pub was_in_goal: bool,
    /// False drops it through one-way tiles and movers, and the tops of ladders.
    pub meets_one_way: bool,
    /// Whether a grounded body that does not rise follows the ground down slopes and steps.
    pub snaps_to_ground: bool,
    /// An x that it is shifted to before its own move, on top of any carry or push.
    pub sidestep: Option<f64>,
}

impl Request {
    /// For a body that was in the air, that one-way tiles hold, and that snaps to the ground.
    #[inline]
    pub fn new(position: [f64; 2], velocity: [f64; 2]) -> Self {
        Self {
            position,
            velocity,
            carrier: Entity::NONE,
            was_grounded: false,
            was_at_wall: false,
            was_crushed: false,
            was_in_hazard: false,
            was_in_goal: false,
            meets_one_way: true,
            snaps_to_ground: true,
            sidestep: None,
        }
    }
}

/// What stopped the own move of one body, or of a vector of them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Contacts<L: Lanes> {
    /// In x.
    pub wall: L::Mask,
    /// On its way down.
    pub floor: L::Mask,
    /// On its way up.
    pub ceiling: L::Mask,
}

/// The end of one body's move.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Outcome {
    /// The top-left corner.
    pub position: [f64; 2],
    /// The controller should take away the speed that goes into them.
    pub contacts: Contacts<f64>,
    /// Whether it ends flush with a wall on its left, and on its right: a solid tile or a mover that pushes. The side of a
    /// shape counts from when it runs into that until it moves in x.
    pub walls: [bool; 2],
    /// The mover that it stands on, or [`Entity::NONE`].
    pub carrier: Entity,
    /// Whether a wall stopped the carry of the mover that it stood on.
    pub was_carried_into_wall: bool,
    /// A mover that has just left it no room, and the other mover or [`Entity::NONE`] for tiles.
    pub crush: Option<[Entity; 2]>,
    /// Whether it is still inside a mover that crushed it.
    pub is_crushed: bool,
    /// The first hazard and the first goal that it has newly met, each with its cell, in the order in which it did.
    pub entered: [Option<(Tile, [i64; 2])>; 2],
    /// Whether it ends in a hazard.
    pub is_in_hazard: bool,
    /// Whether it ends in a goal.
    pub is_in_goal: bool,
}
