//! The stage `report`, after every body has moved: zones and landings are found, and modes that have run out end.

use lockstride_engine::{Context, Name};

use crate::columns::{FIRED, SPENT, TIMED_OUT};
use crate::{body, costs, leave, sense, timers};

/// The stage `report`, as a system of `Phase::React`.
pub fn report(cx: &mut Context) {
    if !sense::is_idle(cx) {
        sense::find_zones(cx);
    } else if body::table(cx).are_all_dormant() {
        return;
    } else {
        sense::forget(cx);
    }
    if timers::count_down(body::table_mut(cx)) | costs::settle(cx) {
        end_modes(cx);
    }
}

/// They end at once, so that the next step's triggers find the body free.
fn end_modes(cx: &mut Context) {
    let mut row = 0;
    while let Some(ahead) = body::table(cx)[FIRED][row..].iter().position(|fired| fired & (TIMED_OUT | SPENT) != 0) {
        row += ahead;
        let fired = &mut body::table_mut(cx)[FIRED][row];
        let reason =
            if *fired & TIMED_OUT != 0 { const { Name::new("duration") } } else { const { Name::new("cost") } };
        *fired &= !(TIMED_OUT | SPENT);
        leave::force(cx, row, reason);
    }
}
