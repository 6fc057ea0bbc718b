//! The kind `craft`: circles that wells pull and edges turn. Each tick one is pulled and steered, and then moves.

mod meetings;
mod scene;
mod spawn;
mod step;
mod vector;
mod wells;

use lockstride_engine::{Column, Name, Phase, Setup, columns, record};

use crate::options::MAX;
use crate::{Edge, Rule};
pub(crate) use meetings::members;
pub(crate) use spawn::Keys;

/// The name of the kind.
pub const KIND: &str = "craft";

pub(crate) const LIMIT: i64 = MAX as i64;
const DEFAULT_THRUST: f64 = 200.0;
const MOVE: [Column<f32>; 2] = [Column::new("input.move_x@1"), Column::new("input.move_y@1")];

columns! {
    fn columns();

    /// Its centre.
    pub const POSITION: [f64; 2] = "arena.position@1", unit = "units", range = [-MAX, MAX];
    /// Its velocity.
    pub const VELOCITY: [f64; 2] = "arena.velocity@1", unit = "units/s", range = [-MAX, MAX];
    /// Its radius.
    pub const RADIUS: f64 = "arena.radius@1", unit = "units", range = [0.0, MAX];
    /// Its depth plane. Crafts on different planes never meet.
    pub const PLANE: u32 = "arena.plane@1";
    /// Its acceleration while `move_x` or `move_y` is 1.
    pub const THRUST: f64 = "arena.thrust@1", unit = "units/s^2", default = DEFAULT_THRUST, range = [0.0, MAX];
    /// Which list of playfields it is in.
    const LIST: u32 = "arena.playfields@1", read_only = true;
}

record! {
    /// A craft met an edge of a bounded arena or of an inner box.
    #[non_exhaustive]
    pub struct Contacted = "arena.contact" {
        /// `left`, `right`, `top` or `bottom`.
        pub edge: Name,
        /// `block`, `bounce`, `wrap` or `kill`.
        pub rule: Name,
        /// The speed into the edge, relative to it and before any bounce.
        pub speed: f64,
    }

    /// A craft's centre came within the radius of a well.
    #[non_exhaustive]
    pub struct Swallowed = "arena.swallowed" {
        /// The well's id.
        pub well: Name,
    }
}

pub(crate) fn setup(setup: &mut Setup) {
    Edge::NAMES.iter().chain(&Rule::NAMES).for_each(|text| _ = setup.intern(text));
    setup.kind(KIND);
    setup.columns(KIND, columns());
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
