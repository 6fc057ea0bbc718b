//! The material that a body is on. Each is an index among the game's materials.

use lockstride_engine::Entity;

use super::scene::Scene;
use super::solver::BoxSolver;
use crate::mover;
use crate::rect::{X, Y};

impl Scene<'_> {
    /// False only if [`BoxSolver::material_under`] and [`BoxSolver::material_behind`] give 0 everywhere. True says
    /// nothing, and may differ between two games in the same state, so the answer must change no result.
    pub fn has_materials(self) -> bool {
        self.tiles.has_materials() || !self.world[mover::KIND].is_dormant(mover::MATERIAL)
    }

    #[inline(never)]
    fn material_of(self, mover: Entity) -> u8 {
        self.world.get(mover, mover::MATERIAL).unwrap_or(0)
    }
}

impl BoxSolver<'_> {
    /// The material that a grounded box stands on. `carrier` is its [`Outcome::carrier`](super::Outcome::carrier).
    ///
    /// Without one, it is that of the tile or shape that holds the box nearest to the middle of its feet.
    #[inline]
    pub fn material_under(&self, position: [f64; 2], carrier: Entity) -> u8 {
        if carrier == Entity::NONE {
            self.scene.tiles.material_under(self.settings.rect_at(position))
        } else {
            self.scene.material_of(carrier)
        }
    }

    /// The material of the cell behind the middle of a box, which is the floor of a top-down game.
    #[inline]
    pub fn material_behind(&self, position: [f64; 2]) -> u8 {
        self.scene.tiles.material_behind([X, Y].map(|axis| position[axis] + self.settings.size[axis] / 2.0))
    }
}
