//! What a search needs of a kind of body.

use lockstride_engine::{Input, Table, Value, World};
use lockstride_modes::Zones;
use lockstride_spatial::markers::Markers;

/// In 2D its z is 0.
pub(crate) type Point = [f64; 3];
/// Two opposite corners of a box.
pub(crate) type Corners = [Point; 2];

/// How finely one pass tells states apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grain {
    /// For how long an input is held.
    pub(crate) seconds: f64,
    /// Between two positions, in [cells](Kind::cell).
    pub(crate) spacing: f64,
    /// The steps from rest to full speed, and from empty to full in whatever a body spends.
    pub(crate) levels: f64,
    /// From how many cells away a mover's place in its lap counts. Further off, waiting leads to no new state.
    pub(crate) sight: f64,
}

impl Grain {
    pub(crate) fn ticks(&self, world: &World) -> u32 {
        ((self.seconds * world.tick_rate()).round() as u32).max(1)
    }
}

/// A column that tells states apart, and how.
#[derive(Clone, Debug)]
pub(crate) enum Facet {
    /// Each of its numbers is rounded to the nearest multiple of its step.
    Nearest(String, Vec<f64>),
    /// They are rounded down, so that nearly enough is not taken for enough.
    Amount(String, f64),
    /// Only whether each is above 0 counts, as for a timer.
    Running(String),
    /// Only some bits count.
    Bits(String, u64),
}

impl Facet {
    pub(crate) fn column(&self) -> &str {
        match self {
            Self::Nearest(column, _) | Self::Amount(column, _) | Self::Running(column) | Self::Bits(column, _) => {
                column
            }
        }
    }
}

/// The buttons that may do something in a state, as two bits that each kind gives its own meaning. The others are not tried.
pub(crate) type Uses = u8;
pub(crate) const ALL_USES: Uses = 3;

/// Where a body is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub(crate) position: [f64; 3],
    pub(crate) is_standing: bool,
    /// It stands, or is still in coyote time.
    pub(crate) has_footing: bool,
    /// Those that follow from its row.
    pub(crate) uses: Uses,
}

pub(crate) trait Kind {
    /// How many numbers a position has.
    fn axes(&self) -> usize;

    /// The side of the squares or cubes in which visits are counted, and of which a map is made.
    fn cell(&self) -> f64;

    /// The passes, coarsest first.
    fn grains(&self) -> &'static [Grain];

    /// How many states are expanded together.
    fn batch(&self) -> usize;

    /// The player's box about its position.
    fn body(&self) -> Corners;

    fn poses(&self, table: &Table, poses: &mut Vec<Pose>);

    /// Those that the level gives a body anywhere in the cell of a position.
    fn uses_near(&self, _world: &World, _position: [f64; 3]) -> Uses {
        0
    }

    /// Those of the kind's own columns.
    fn facets(&self, world: &World, grain: &Grain) -> Vec<Facet>;

    /// The inputs to try after one. Of two that lead to one state the first is kept, so those that hold less come first.
    fn successors(&self, last: &Input, uses: Uses, grain: &Grain) -> Vec<Input>;

    /// The box around the level, if it has one.
    fn extent(&self, world: &World) -> Option<Corners>;

    fn goal_tiles(&self, _world: &World) -> Vec<Corners> {
        Vec::new()
    }

    fn goal_zones(&self, world: &World) -> Vec<Corners> {
        goal_zones(world).collect()
    }

    /// The kind that moves by itself, and the box around each of its rows.
    fn movers<'a>(&self, world: &'a World) -> (&'a Table, Vec<Corners>);

    /// The box of each of the level's markers, and what `level.markers` says of it.
    fn markers(&self, world: &World) -> Vec<(Corners, Value)>;
}

/// The bits of a table's buttons, but for some.
pub(super) fn other_buttons(table: &Table, known: u64) -> Vec<u64> {
    (0..table.layout().buttons.len()).map(|bit| 1 << bit).filter(|bit| bit & known == 0).collect()
}

pub(super) fn goal_zones(world: &World) -> impl Iterator<Item = Corners> {
    world.try_resource::<Zones>().into_iter().flat_map(|zones| zones.called(Zones::GOAL)).map(|(_, bounds)| bounds)
}

pub(super) fn markers<const N: usize>(world: &World) -> Vec<(Corners, Value)> {
    let markers = world.resource::<Markers<N>>();
    // An object with neither is there for its shape, and is no place to go to.
    let labelled =
        markers.all().iter().zip(markers.values()).filter(|(it, _)| !(it.name.is_empty() && it.class.is_empty()));
    labelled.map(|(marker, value)| (corners(marker.position, marker.size), value)).collect()
}

pub(super) fn corners<const N: usize>(least: [f64; N], size: [f64; N]) -> Corners {
    [0.0, 1.0].map(|side| std::array::from_fn(|axis| if axis < N { least[axis] + side * size[axis] } else { 0.0 }))
}
