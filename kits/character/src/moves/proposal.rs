//! What a character proposes about its moves, as a record that a chunk can defer.

use lockstride_engine::{Entity, record};

use super::MoveState;

record! {
    #[derive(Default)]
    pub(super) struct Proposal = "movement.proposal" {
        /// The slot of the move to start, or 0.
        pub(super) start: u32,
        /// Whether the present move ends if none starts.
        pub(super) ends: bool,
        /// The rest is the first state of that move.
        stage: u32,
        surface: Entity,
        rail: u64,
        vectors: [[f64; 3]; 2],
        pairs: [[f64; 2]; 2],
        numbers: [f64; 3],
    }
}

impl Proposal {
    pub(super) fn end() -> Self {
        Self::default().or_end()
    }

    pub(super) fn start(slot: u8, state: MoveState) -> Self {
        let MoveState { stage, time, surface, direction, anchor, length, speed, rail, intent, heading } = state;
        Self {
            start: slot.into(),
            ends: false,
            stage: stage.into(),
            surface,
            rail,
            vectors: [direction, anchor],
            pairs: [intent, heading].map(|pair| pair.map(f64::from)),
            numbers: [time, length, speed],
        }
    }

    pub(super) fn or_end(self) -> Self {
        Self { ends: true, ..self }
    }

    pub(super) fn state(&self) -> MoveState {
        let Self { surface, rail, vectors: [direction, anchor], numbers: [time, length, speed], .. } = *self;
        let [intent, heading] = self.pairs.map(|pair| pair.map(|part| part as f32));
        MoveState { stage: self.stage as u8, time, surface, direction, anchor, length, speed, rail, intent, heading }
    }
}
