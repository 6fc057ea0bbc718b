//! The pieces and platforms that stand still, for a kit that keeps a map of the level.

use std::sync::Arc;

use lockstride_engine::{Entity, World};

use super::platform;
use crate::Geometry;
use crate::geometry::Instance;

/// A piece, or a platform that is parked, as it was at one time. Two are equal if they collide alike.
#[derive(Clone, Debug)]
pub struct Fixture(Instance);

impl Fixture {
    /// The pieces, in row order. They stay the same while [`Geometry::revision`] does.
    pub fn pieces(world: &World) -> impl Iterator<Item = Self> {
        world.resource::<Geometry>().pieces.list().iter().cloned().map(Self)
    }

    /// The platforms that did not move in the last step, and that no route, velocity or write is about to move.
    pub fn platforms(world: &World) -> impl Iterator<Item = Self> {
        let platforms = world.resource::<Geometry>().platforms.list().iter().enumerate();
        let table = &world[platform::KIND];
        platforms.filter(|(row, _)| platform::is_parked(table, *row)).map(|(_, instance)| Self(instance.clone()))
    }

    /// The piece or the platform.
    pub fn entity(&self) -> Entity {
        self.0.entity
    }

    /// The least and the greatest corner of the box around it.
    pub fn bounds(&self) -> [[f64; 3]; 2] {
        self.0.corners()
    }
}

impl PartialEq for Fixture {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Instance| (it.entity, Arc::as_ptr(&it.shape), it.pose, it.material, it.layer);
        key(&self.0) == key(&other.0)
    }
}
