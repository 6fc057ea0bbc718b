use lockstride_engine::{Chunk, Setup};

use super::{Actor, Candidates, MoveSpec, MoveState};

/// The code of one mode. Its own value holds settings and never changes: what changes is in the [`Actor`].
///
/// It starts when its mode does: by a trigger, by a host, or by its own [cue](Self::is_cued). It ends when it
/// [finishes](Actor::finish), its [surface](MoveState::surface) is despawned, the character is teleported, or another mode
/// takes over.
pub trait Move: Send + Sync + 'static {
    /// Its mode, and how it holds a character.
    fn spec(&self) -> MoveSpec;

    /// Adds what only this move has, such as an event or a column.
    fn setup(&self, _setup: &mut Setup) {}

    /// Marks at least the characters for whom [`is_cued`](Self::is_cued) may be true. This is only for speed, so that a
    /// crowd that does not use the move is not looked at one by one. The default marks all.
    fn mark_candidates(&self, candidates: &mut Candidates) {
        candidates.mark(|_| true);
    }

    /// Whether a character asks for it, in a way that no trigger can say. Only a move that is [`cued`](MoveSpec::cued) is
    /// asked, and often, so it should look at no geometry. After the hook has refused the move or the game has taken it
    /// away, the cue must cease before it counts again.
    fn is_cued(&self, _actor: &Actor) -> bool {
        false
    }

    /// Whether it can start here. If so, it fills in its first `state`. A trigger asks before its mode starts, and the state
    /// is then found in that mode.
    fn start(&self, _actor: &Actor, _state: &mut MoveState) -> bool {
        true
    }

    /// One tick, which sends its events through `chunk`. A move that [drives](MoveSpec::driven) calls
    /// [`slide`](Actor::slide), [`walk`](Actor::walk) or the like. A [part](MoveSpec::part_of) changes the
    /// [`wish`](Actor::wish), by which the controller then moves the character.
    fn step(&self, actor: &mut Actor, chunk: &mut Chunk);

    /// Layered moves or a conveyor have taken a character that it drives a `shift` away from where the step left it. One that
    /// is bound to a place follows that here, or ends.
    fn note_shift(&self, _actor: &mut Actor, _shift: [f64; 3]) {}

    /// The way that a character in it faces in third person, whichever way the input points.
    fn facing(&self, _state: &MoveState) -> Option<[f64; 3]> {
        None
    }
}
