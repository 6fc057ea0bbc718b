//! GGRS 0.13 panics when it cannot roll back to where a lost player's inputs end. Whether it will depends on what other
//! peers have received, which a session does not show.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ggrs::{GgrsError, GgrsRequest, P2PSession};

use crate::{Address, Config, Error};

/// Advances a session. After [`Error::Broken`] it must not be advanced again.
pub(crate) fn advance_frame<A: Address>(
    session: &mut P2PSession<Config<A>>,
) -> Result<Vec<GgrsRequest<Config<A>>>, Error> {
    // Where no panic can be caught, each peer stops before it tells another of the loss, which is what sets that off.
    if cfg!(panic = "abort") && has_lost_one_of_several(session) {
        return Err(Error::Broken("a player has gone, and the others may not all have its last inputs".into()));
    }
    match catch_unwind(AssertUnwindSafe(|| session.advance_frame())) {
        Ok(requests) => Ok(requests?),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Err(Error::Broken(format!("GGRS gave up ({})", text.unwrap_or("for no stated reason"))))
        }
    }
}

fn has_lost_one_of_several<A: Address>(session: &mut P2PSession<Config<A>>) -> bool {
    session.poll_remote_clients();
    let remotes = session.remote_player_handles();
    let is_lost = |player: &&usize| matches!(session.network_stats(**player), Err(GgrsError::NotSynchronized));
    (1..remotes.len()).contains(&remotes.iter().filter(is_lost).count())
}
