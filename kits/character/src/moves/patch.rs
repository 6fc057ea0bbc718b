//! The moves of a save from other files or another release, whose slots may have meant other moves.

use lockstride_engine::{Name, World};
use lockstride_modes::control;

use super::rows;
use super::set::Moves;
use super::state::{BARRED, BARRED_MORE, SLOT};
use crate::character::{CLAIMANT, KIND, MODE};

pub(super) fn find_slots(world: &mut World) {
    world[KIND][BARRED].fill(0);
    world[KIND][BARRED_MORE].fill([0; 3]);
    for row in 0..world[KIND].len() {
        let table = &world[KIND];
        if table[SLOT][row] == 0 {
            continue;
        }
        let entity = table.entities()[row];
        let moves = world.resource::<Moves>();
        let found = moves.of_mode(world.resource(), table[MODE][row]).map(|entry| (entry.slot, entry.spec.drives));
        let is_claimed = moves.iter().any(|entry| entry.kit.to_bits() == table[CLAIMANT][row]);
        match found {
            Some((slot, _)) => world[KIND][SLOT][row] = slot,
            None => rows::clear_state(&mut world[KIND], row),
        }
        // The saved game's move drove a mode that the controller drives in this one.
        if is_claimed && !found.is_some_and(|(_, drives)| drives) {
            control::take_back(world, entity, const { Name::new("release") }).expect("it is a character");
        }
    }
}
