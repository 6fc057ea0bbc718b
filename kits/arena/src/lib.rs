//! Playfields for arcade games, in two dimensions with y down. Angles are in radians, from +x toward +y.
//!
//! Each of the seven shapes is a plain type that needs no game: [`Wrap`], [`Bounds`], [`Well`], [`Web`], [`Depth`],
//! [`Rooms`] and [`Barriers`]. [`ArenaKit`] makes them entries of the registry `playfields`, gives each its services, and
//! adds the kind [`craft`], which moves through them.
//!
//! ```
//! use lockstride_arena::Wrap;
//!
//! let space = Wrap::new([0.0, 0.0], [640.0, 480.0])?;
//! assert_eq!(space.delta([630.0, 20.0], [5.0, 20.0]), [15.0, 0.0]);
//! # Ok::<(), lockstride_arena::OptionError>(())
//! ```

mod barriers;
mod bounds;
mod circle;
pub mod craft;
mod depth;
mod gravity;
mod kit;
mod layout;
mod options;
mod pairs;
mod rooms;
mod travel;
mod web;
mod well;
mod wrap;

pub use barriers::{Barriers, Hit, Ring};
pub use bounds::{Bounds, Contact, Edge, Rule};
pub use circle::Circle;
pub use depth::{Depth, Projection};
pub use kit::{ArenaKit, Playfield};
pub use options::OptionError;
pub use pairs::{Pairs, TooManyPairs};
pub use rooms::{Door, Room, Rooms};
pub use web::{Node, Web};
pub use well::Well;
pub use wrap::Wrap;
