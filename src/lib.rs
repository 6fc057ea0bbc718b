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
//! All are on by default.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `hecs` | The module `hecs`, which keeps columns and the components of a `hecs::World` in step |
//! | `ldtk` | Reads LDtk projects |
//! | `meshes` | Reads OBJ, glTF and GLB files |
//! | `parallel` | Runs large tables on several threads |
//! | `tiled` | Reads Tiled maps |

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use lockstride_arena as arena;
pub use lockstride_engine::*;
#[cfg(feature = "hecs")]
pub use lockstride_hecs as hecs;
pub use lockstride_levels as levels;
pub use lockstride_modes as modes;
pub use lockstride_physics as physics;
pub use lockstride_schema as schema;
pub use lockstride_traversal as traversal;

/// A loader that has the standard kits and reads from the disk.
pub fn loader() -> Loader {
    let physics = Loader::new().kit(physics::TilesKit).kit(physics::PlatformerKit).kit(physics::WorldKit);
    physics
        .kit(modes::CharacterKit::ThirdPerson)
        .kit(modes::CharacterKit::FirstPerson)
        .kit(traversal::StaminaKit)
        .kit(traversal::TraversalKit)
        .kit(traversal::FlightKit)
        .kit(arena::ArenaKit)
        .files(read_file)
}

/// Reads a file from the disk as [`loader`] does. It stops one byte past the largest file that anything here takes, so
/// an endless one is refused and does not fill the memory.
///
/// # Errors
/// Whatever opening or reading it fails with.
pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(levels::MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The Rust examples of the manual, as tests.
#[cfg(all(doctest, feature = "hecs"))]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/embedding.md"), include_str!("../docs/hecs.md"), include_str!("../docs/modding.md"), include_str!("../docs/world.md"))]
struct Manual;
