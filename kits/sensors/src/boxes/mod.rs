//! The rays and the windows of platformer bodies.

mod bodies;
mod movers;
mod rays;
mod tiles;
mod window;

use lockstride_levels::Tile;
use lockstride_physics_2d::Overview;
use lockstride_platformer::KIND;

use crate::code::Code;
use crate::system::Kind;
pub use window::windows;

pub(crate) const BOXES: Kind =
    Kind { name: KIND, unit: "tiles", rays_a_chunk: 2048, cast: rays::cast, look: Some(window::look) };

// The classes of an overview are used as codes.
const _: () = {
    assert!(Tile::Empty as u8 == Code::Empty as u8 && Tile::Solid as u8 == Code::Solid as u8);
    assert!(Tile::OneWay as u8 == Code::OneWay as u8 && Tile::Ladder as u8 == Code::Ladder as u8);
    assert!(Tile::Hazard as u8 == Code::Hazard as u8 && Tile::Goal as u8 == Code::Goal as u8);
    assert!(Overview::PARTLY_SOLID == Code::Shape as u8);
};
