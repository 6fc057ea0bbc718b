//! What modes need to know of the bodies that have them.

use std::ops::Range;

use lockstride_engine::{Chunk, Column, Entity, Error, Name, Table, World};

/// Where some bodies are among zones. Only as many count as were [read](BodyKind::read_feet).
#[derive(Clone, Debug)]
pub struct Feet {
    /// In the units of the zones, with y up. In 2D that is `[x, -y, 0]`, and the 0 is there already.
    pub positions: [[f64; 3]; Self::MAX],
    /// Whether they stand on something.
    pub are_grounded: [bool; Self::MAX],
}

impl Feet {
    /// The most bodies that are read at once.
    pub const MAX: usize = 64;
    pub(crate) const NONE: Self = Self { positions: [[0.0; 3]; _], are_grounded: [false; _] };
}

/// A kind of entity that has modes. Its controller implements this, and modes read no other column of the kind.
///
/// The kind needs a button `jump`. A game has modes for one kind.
pub trait BodyKind: Sync {
    /// The kind's name.
    fn name(&self) -> &'static str;

    /// How many numbers its game writes for a place or a velocity: 3 with y up, or 2 with y down.
    fn dimensions(&self) -> usize {
        3
    }

    /// Whether most of its games only walk. Then all the columns of modes are lazy, and modes do nothing while they are
    /// [idle](crate::is_idle).
    fn is_lazy(&self) -> bool {
        false
    }

    /// The column with the buttons that were held in the last step. Any other that is down is a press.
    fn held_buttons(&self) -> Column<u64>;

    /// Fills in the feet of some rows, as a [`Stance`](crate::Stance) has them.
    fn read_feet(&self, world: &World, rows: Range<usize>, feet: &mut Feet);

    /// Whether its bodies are seen from above, and so have a floor to refill on though they never land.
    fn is_top_down(&self, _world: &World) -> bool {
        false
    }

    /// A body's up and its scale, which is how many times the usual size it is. The depths at which it swims and floats are as
    /// many times its modes'.
    fn up_and_scale(&self, _world: &World, _row: usize) -> ([f64; 3], f64) {
        ([0.0, 1.0, 0.0], 1.0)
    }

    /// A body's own velocity, with y up.
    fn velocity(&self, table: &Table, row: usize) -> [f64; 3];

    /// Replaces that, as a mode starts or ends.
    fn set_velocity(&self, table: &mut Table, row: usize, velocity: [f64; 3]);

    /// The unit vector along which a body steers in its mode, or else faces, with y up.
    fn forward(&self, world: &World, row: usize) -> [f64; 3];

    /// Whether a body is in the air with no jump left: none in coyote time, off a wall, or in the air itself. One that
    /// `is_newly_placed` has not moved since it was spawned or teleported, and so has had no chance to land.
    fn is_in_air(&self, world: &World, row: usize, is_newly_placed: bool) -> bool;

    /// The upward speed of a hop out of water.
    fn jump_speed(&self, world: &World, row: usize) -> f64;

    /// A press of `jump` has changed a body's mode, and must not jump as well. A `hop` above 0 is its new upward speed.
    fn use_up_jump(&self, table: &mut Table, row: usize, hop: f64);

    /// The height below which all is water.
    fn water_level(&self, _world: &World) -> Option<f64> {
        None
    }

    /// Whether [`speed_to_rim`](Self::speed_to_rim) ever gives one.
    fn has_rims(&self) -> bool {
        false
    }

    /// The upward speed that gets a floating body on to the rim that it is at, or that it `has_pressed` jump before.
    fn speed_to_rim(&self, _world: &World, _row: usize, _has_pressed: bool) -> Option<f64> {
        None
    }

    /// Among the modes that one trigger would start for a body, the least comes first, and then the lower index. `None` keeps
    /// a trigger from starting a mode. A body that `is_leaving` its present mode counts as one that walks.
    fn precedence(&self, _world: &World, _row: usize, _mode: u32, _is_leaving: bool) -> Option<u32> {
        Some(0)
    }

    /// The kit that owns a mode when a trigger starts it, if that is not the controller.
    fn mode_owner(&self, _world: &World, _mode: u32) -> Option<Name> {
        None
    }

    /// Whether the code of a mode pays its cost, through a [`Purse`](crate::costs::Purse). That code then says whether a body
    /// has enough to start, and what follows when it is spent.
    fn defers_cost(&self, _world: &World, _mode: u32) -> bool {
        false
    }

    /// A body is found to have been spawned or teleported since the last step.
    fn note_placed(&self, _chunk: &mut Chunk, _entity: Entity) {}

    /// Some bodies have started in a mode, or have changed to it.
    fn note_mode(&self, _world: &mut World, _rows: Range<usize>, _mode: u32) {}

    /// The game's [`Modes`](crate::Modes) have changed, so a cache of their values is out of date.
    fn note_modes_changed(&self, _world: &mut World) {}
}

/// The game's kind with modes, as a resource.
pub(crate) struct Bodies(pub(crate) &'static dyn BodyKind);

#[inline]
pub(crate) fn bodies(world: &World) -> &'static dyn BodyKind {
    world.resource::<Bodies>().0
}

#[inline]
pub(crate) fn table(world: &World) -> &Table {
    &world[bodies(world).name()]
}

#[inline]
pub(crate) fn table_mut(world: &mut World) -> &mut Table {
    let kind = bodies(world).name();
    &mut world[kind]
}

/// Where one body's are, and whether they stand on something.
pub(crate) fn feet(world: &World, row: usize) -> ([f64; 3], bool) {
    let mut feet = Feet::NONE;
    bodies(world).read_feet(world, row..row + 1, &mut feet);
    (feet.positions[0], feet.are_grounded[0])
}

/// A body's row.
///
/// # Errors
/// If it is gone, or of a kind that has no modes.
pub fn row(world: &World, entity: Entity) -> Result<usize, Error> {
    let kind = bodies(world).name();
    match world.locate(entity)? {
        (table, row) if table.kind() == kind => Ok(row),
        (table, _) => Err(Error::Unknown(format!("it acts on a `{kind}`, not a `{}`", table.kind()))),
    }
}
