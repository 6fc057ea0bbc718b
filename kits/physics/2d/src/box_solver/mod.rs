//! The box solver: it moves an upright box through tiles, shapes and movers, for a controller that picks its velocity.
//!
//! One body's step goes in this order:
//!
//! 1. Depenetration frees a box that starts inside the level.
//! 2. The broad phase finds the movers near its move. For tiles and shapes the grid is the broad phase.
//! 3. The mover that it stands on carries it, and those that push do so. From then on they all stand still.
//! 4. It makes its own move, in x and then in y or along the straight line, up to each time of impact. Collision is
//!    continuous, so there are no substeps and nothing tunnels.
//! 5. Hazards and goals are looked for along the whole of its way, and walls beside its end.
//!
//! [`BoxSolver::solve`] does that for any body. [`Scene::in_vectors`] gives the same bits for the usual case, a
//! vector of bodies at a time, and says which it has left to `solve`. Both are for a system, with finite numbers.
//!
//! ```
//! use lockstride_engine::World;
//! use lockstride_physics_2d::box_solver::{BoxSolver, Request, Scene, Settings};
//!
//! /// A crate that only falls.
//! fn fall(world: &World, settings: &Settings, position: &mut [f64; 2], speed: &mut f64) {
//!     let solver = BoxSolver::new(Scene::of(world), settings);
//!     let Some(free) = solver.depenetrate(*position) else { return };
//!     *speed += 46.0 * world.dt();
//!     let outcome = solver.solve(&Request::new(free, [0.0, *speed]));
//!     *position = outcome.position;
//!     if outcome.contacts.floor {
//!         *speed = 0.0;
//!     }
//! }
//! ```

mod collider;
mod corners;
mod ghost;
mod heap;
mod ladder;
mod materials;
mod pusher;
mod request;
mod scene;
mod settings;
mod shove;
mod slopes;
mod solver;
mod triggers;
mod vector;
mod walls;
mod whole_tiles;

pub use request::{Contacts, Outcome, Request};
pub use scene::Scene;
pub use settings::Settings;
pub use solver::BoxSolver;
pub use vector::{Rows, STRIP, VectorKernel, VectorLadders, VectorOutcome, VectorSolver, flags, vectors};
