//! Lockstride moves things through game levels: thousands at once, and to the same bits on every run, thread count and
//! CPU. A host loads a game, sets inputs, steps it, and reads its columns in place.
//!
//! ```
//! use lockstride::physics::platformer::{KIND, POSITION};
//!
//! let mut game = lockstride::loader().load_str(
//!     r#"{
//!         "kits": [{ "id": "physics.platformer" }],
//!         "level": { "rows": [".@.....", ".######"] },
//!         "entities": [{ "name": "player", "kind": "platformer", "position": "spawn" }]
//!     }"#,
//! )?;
//! let player = game.find("player")?;
//! game.set_action(player, "move_x", 1.0)?;
//! for _ in 0..60 {
//!     game.step();
//! }
//! let positions: &[[f64; 2]] = game.column(KIND, POSITION)?;
//! assert_eq!(positions[0][0], 7.0 - 0.7); // against the right wall
//! # Ok::<(), lockstride::Error>(())
//! ```
//!
//! # Features
//!
//! All but `rollback` are on by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `authoring` | The kits' parts of [`Loader::json_schema`], and hints on names that differ only in their Unicode normalisation |
//! | `kits` | The next six |
//! | `arena` | The kit `arena` |
//! | `character` | The kits `physics.world` and `character.*` |
//! | `navigation` | The kit `navigation`, for whichever of `character` and `platformer` are on |
//! | `platformer` | The kits `physics.tiles` and `physics.platformer` |
//! | `sensors` | The kit `sensors`, for whichever of `character` and `platformer` are on |
//! | `traversal` | The kits `movement.*`, and `character` |
//! | `hecs` | The module `hecs`, which keeps columns and the components of a `hecs::World` in step |
//! | `ldtk` | Reads LDtk projects, and turns on `platformer` |
//! | `meshes` | Reads OBJ, glTF and GLB files, and turns on `character` |
//! | `parallel` | Runs large tables on several threads |
//! | `rollback` | The module `rollback`: rollback netcode on GGRS |
//! | `search` | The module `search`, which solves and maps levels by playing them. It turns on `character` and `platformer`. |
//! | `tiled` | Reads Tiled maps, and turns on `platformer` |

mod disk;

#[doc(hidden)]
pub use disk::read_record;
#[cfg(not(target_family = "wasm"))]
pub use disk::write::write_file;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use disk::write::write_target;
pub use disk::{Disk, read_file, read_replay, read_save};
#[cfg(feature = "arena")]
pub use lockstride_arena as arena;
pub use lockstride_engine::*;
#[cfg(feature = "rollback")]
pub use lockstride_ggrs as rollback;
#[cfg(feature = "hecs")]
pub use lockstride_hecs as hecs;
pub use lockstride_levels as levels;
#[cfg(feature = "navigation")]
pub use lockstride_navigation as navigation;
#[cfg(feature = "search")]
pub use lockstride_search as search;
#[cfg(feature = "sensors")]
pub use lockstride_sensors as sensors;
pub use lockstride_spatial as spatial;
#[cfg(feature = "traversal")]
pub use lockstride_traversal as traversal;

/// Movement modes and zones, and the 3D character controller that runs on them.
#[cfg(any(feature = "character", feature = "platformer"))]
pub mod modes {
    #[cfg(feature = "character")]
    pub use lockstride_character::{CharacterKit, character, control, moves};
    pub use lockstride_modes::*;
}

/// Collision: tiles and the platformer in 2D, and triangles and the capsule solver in 3D.
pub mod physics {
    #[cfg(feature = "platformer")]
    pub use lockstride_physics_2d::{
        BodySearch, BoxHit, BoxSearch, BoxVisitor, Overview, Place, Slide, TileGrid, TileHit, TileQuery, TileRayHit,
        TilesKit, check_query, fill_tiles, fill_tiles_in, fill_tiles_with,
    };
    #[cfg(feature = "platformer")]
    pub use lockstride_physics_2d::{box_solver, mover, rect, takes};
    #[cfg(feature = "character")]
    pub use lockstride_physics_3d::*;
    #[cfg(feature = "platformer")]
    pub use lockstride_platformer::{self as platformer, PlatformerKit};
}

/// Scripts, and what a kit needs to read its own keys.
pub mod schema {
    pub use lockstride_schema::{
        FORMAT, Instruction, KindLayout, ScriptLine, check, excess_length, read_script, unknown,
    };
}

/// A loader that has the standard kits and reads from the disk.
pub fn loader() -> Loader {
    let loader = Loader::new();
    #[cfg(feature = "platformer")]
    let loader = loader.kit(physics::TilesKit).kit(physics::PlatformerKit);
    #[cfg(feature = "character")]
    let loader =
        loader.kit(physics::WorldKit).kit(modes::CharacterKit::ThirdPerson).kit(modes::CharacterKit::FirstPerson);
    #[cfg(feature = "traversal")]
    let loader = loader
        .kit(traversal::StaminaKit)
        .kit(traversal::TraversalKit)
        .kit(traversal::FlightKit)
        .kit(traversal::LaddersKit);
    #[cfg(feature = "navigation")]
    let loader = loader.kit(navigation::NavigationKit);
    #[cfg(feature = "sensors")]
    let loader = loader.kit(sensors::SensorsKit);
    #[cfg(feature = "arena")]
    let loader = loader.kit(arena::ArenaKit);
    loader.file_system(Disk)
}

/// The Rust examples of the manual, as tests.
#[cfg(all(doctest, feature = "hecs"))]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/embedding.md"), include_str!("../docs/hecs.md"), include_str!("../docs/modding.md"), include_str!("../docs/rows.md"), include_str!("../docs/saves.md"), include_str!("../docs/solving.md"), include_str!("../docs/world.md"))]
struct Manual;
