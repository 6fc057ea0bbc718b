//! A capsule that the controller does not move, and that no kit moves either, is flagged while it is in something.

use lockstride_engine::Context;
use lockstride_modes::Modes;
use lockstride_modes::columns::SENSED_AT;

use crate::character::{CLAIMANT, Capsules, Embedded, HEIGHT, KIND, MODE};
use crate::figures::Figures;

/// Runs after every kit has had its turn, while [`SENSED_AT`] is still where the step began.
pub(crate) fn flag_embedded(cx: &mut Context) {
    let has_claims = || cx[KIND][CLAIMANT].iter().fold(0, |any, claimant| any | claimant) != 0;
    if !cx.resource::<Modes>().has_kit_modes() && !has_claims() {
        return;
    }
    cx.parallel(KIND, 4096, Capsules::query(), |capsules, chunk| {
        let world = chunk.world();
        let rows = chunk.rows();
        let table = &world[KIND];
        let modes = world.resource::<Modes>();
        let figures = Figures::of(world);
        let claimants = &table[CLAIMANT][rows.clone()];
        let current = &table[MODE][rows.clone()];
        let is_lent = |row: &usize| (claimants[*row] != 0) | modes.rates(current[*row]).is_driven_by_kit;
        for row in (0..rows.len()).filter(is_lent) {
            let feet = figures.stance(rows.start + row, capsules.position[row]).feet;
            if feet != table[SENSED_AT][rows.start + row] && capsules.embedded[row] == 0 {
                continue;
            }
            let mover = figures.mover(rows.start + row, table[HEIGHT][rows.start + row]);
            let is_embedded = mover.is_penetrating(world.resource(), &capsules.body(row).to_local(mover.frame()));
            if is_embedded && capsules.embedded[row] == 0 {
                chunk.emit(chunk.entities()[row], Embedded {});
            }
            capsules.embedded[row] = is_embedded.into();
            capsules.displaced[row] = is_embedded.into();
        }
    });
}
