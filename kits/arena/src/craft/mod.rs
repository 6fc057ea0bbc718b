//! The kind `craft`: circles that wells pull and edges turn. Each tick one is pulled and steered, and then moves.

mod columns;
mod meetings;
mod scene;
mod spawn;
mod step;
mod vector;
mod wells;

use lockstride_engine::{Phase, Setup};

use crate::{Edge, Rule};
pub(crate) use columns::LIMIT;
pub use columns::{Contacted, KIND, PLANE, POSITION, RADIUS, Swallowed, THRUST, VELOCITY};
pub(crate) use meetings::members;
pub(crate) use spawn::Keys;

pub(crate) fn setup(setup: &mut Setup) {
    Edge::NAMES.iter().chain(&Rule::NAMES).for_each(|text| _ = setup.intern(text));
    setup.kind(KIND);
    setup.columns(KIND, columns::columns());
    setup.actions(KIND, &[], &["move_x", "move_y"]);
    setup.state("arena.lists", scene::Lists::default());
    setup.on_load(scene::Lists::renumber);
    setup.spawner(KIND, spawn::read);
    setup.event::<Contacted>();
    setup.event::<Swallowed>();
    setup.system("arena.move", Phase::Move, step::all);
    setup.entity_service("arena.setPlayfields", KIND, spawn::set_playfields);
    meetings::setup(setup);
}
