use lockstride_engine::World;

use crate::character::KIND;

/// A run of characters, among which a move marks those who may ask for it. All the slices are of that run, and on the world's
/// axes. Those with another up are marked already.
pub struct Candidates<'a> {
    /// The frozen world.
    pub world: &'a World,
    /// Their feet.
    pub positions: &'a [[f64; 3]],
    /// See [`Actor::last_position`](super::Actor::last_position).
    pub last_positions: &'a [[f64; 3]],
    /// Their velocities.
    pub velocities: &'a [[f64; 3]],
    /// The heights of their capsules.
    pub heights: &'a [f32],
    pub(super) contact_normals: &'a [[f32; 3]],
    /// The buttons that are down, and those that were in the last step.
    pub(super) buttons: [&'a [u64]; 2],
    pub(super) marks: &'a mut [bool],
    /// What several moves ask for is looked for once, after them all.
    pub(super) presses: u64,
    pub(super) contacts: bool,
}

impl Candidates<'_> {
    /// Marks each character that passes a test of its place in the run. With `&` and `|` for `&&` and `||`, the test has
    /// no branch.
    #[inline(always)]
    pub fn mark(&mut self, test: impl Fn(usize) -> bool) {
        self.marks.iter_mut().enumerate().for_each(|(row, mark)| *mark |= test(row));
    }

    /// Marks those who press a button.
    pub fn mark_pressing(&mut self, button: &str) {
        self.presses |= self.world[KIND].button_bit(button);
    }

    /// Marks those who hit a wall or a ceiling in the last step.
    pub fn mark_touching(&mut self) {
        self.contacts = true;
    }

    pub(super) fn finish(mut self) {
        let Self { buttons: [down, held], contact_normals, presses, .. } = self;
        if presses != 0 {
            self.mark(|row| down[row] & !held[row] & presses != 0);
        }
        if self.contacts {
            self.mark(|row| contact_normals[row].iter().fold(false, |any, part| any | (*part != 0.0)));
        }
    }
}
