//! All that navigation needs to know of a kind of body, and of the level that it moves through.

use std::ops::Range;

use glam::DVec3;
use lockstride_engine::{Entity, Error, Faults, Rehearsal, Value, World};
use lockstride_modes::{Driver, Modes, WALK};

use crate::area::{Area, Volume};
use crate::body::{Agent, Body, Class, View};
use crate::graph::Span;

pub(crate) trait Kind: Send + Sync {
    fn name(&self) -> &'static str;

    fn view(&self, world: &World) -> View;

    /// Fills the list with the table's rows.
    fn read(&self, world: &World, bodies: &mut Vec<Body>);

    /// Visits runs of rows that are of one class.
    fn classify(&self, world: &World, rows: Range<usize>, visit: &mut dyn FnMut(Range<usize>, Class));

    /// That of the body in a row, or else of one with the kit's settings.
    fn class_of(&self, world: &World, row: Option<usize>) -> Class {
        let mut class = Class::default();
        row.into_iter().for_each(|row| self.classify(world, row..row + 1, &mut |_, own| class = own));
        class
    }

    fn agent(&self, world: &World, class: &Class) -> Agent;

    /// The feet of an entity of any of the kinds that are in its level.
    fn place_of(&self, world: &World, entity: Entity) -> Option<DVec3>;

    /// Where feet stand on the marker of a `position`, on the game's axes.
    fn marker(&self, world: &World, position: &Value) -> Result<[f64; 3], Faults>;

    /// Areas that hold all the ground. The first is that of the static level, if there is one.
    fn extents(&self, world: &World) -> Vec<Area>;

    /// Adds the boxes in which the level differs from what it was at the last call.
    fn watch(&mut self, world: &World, changes: &mut Vec<Volume>);

    /// The solids that are on the move, and so are in no graph. The functions below are called with these despawned.
    fn movers(&self, world: &World) -> Vec<Entity>;

    /// What is in the way of feet at the points of a tile, whose first and last span the `area`.
    fn survey(&self, world: &World, class: &Class, agent: &Agent, area: Area) -> Vec<Span>;

    /// Whether a point is inside a solid whose sides are all that a survey sees.
    fn is_buried(&self, _world: &World, _class: &Class, _point: DVec3) -> bool {
        false
    }

    /// False only if a wall stands between two points.
    fn is_open(&self, _world: &World, _class: &Class, _from: DVec3, _to: DVec3) -> bool {
        true
    }

    /// The least and the greatest corner of each ladder that reaches into an area.
    fn ladders(&self, world: &World, class: &Class, area: Area) -> Vec<[DVec3; 2]>;

    /// Puts a stand-in of a class at each place.
    fn recast(&self, rehearsal: &mut Rehearsal, class: &Class, positions: &[[f64; 3]]) -> Result<(), Error>;
}

/// The mode to plan for: a body's own if it is one to walk in for good, and otherwise `walk`.
pub(super) fn lasting_mode(modes: &Modes, index: u32) -> u32 {
    let is_top_down = modes.get(WALK).is_some_and(|walk| walk.vertical);
    let lasts = modes.get(index).is_some_and(|mode| {
        let may_end = !mode.enter.is_empty() || !mode.exit.is_empty() || mode.duration > 0.0 || mode.cost.is_some();
        mode.driver == Driver::Controller && mode.vertical == is_top_down && mode.speed > 0.0 && !may_end
    });
    if lasts { index } else { WALK }
}

/// Visits each run of rows that are all like their first.
#[inline]
pub(super) fn runs(rows: Range<usize>, are_alike: impl Fn(usize, usize) -> bool, mut visit: impl FnMut(Range<usize>)) {
    let mut first = rows.start;
    while first < rows.end {
        let end = (first + 1..rows.end).find(|row| !are_alike(first, *row)).unwrap_or(rows.end);
        visit(first..end);
        first = end;
    }
}

/// The description of some stand-ins, to which a kind adds its own keys.
pub(super) fn stand_ins(world: &World, kind: &str, class: &Class, count: usize) -> Value {
    let mode = world.try_resource::<Modes>().and_then(|modes| modes.get(class.mode)).filter(|_| class.mode != WALK);
    let mode = Value::from(mode.map(|mode| Value::from(mode.id.as_str())));
    Value::object([("kind", kind.into()), ("count", (count as u64).into()), ("mode", mode)])
}
