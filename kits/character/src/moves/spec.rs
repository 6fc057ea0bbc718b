use lockstride_engine::Value;

/// A move's entry in `movementModes`, which games and mods merge over, and how it holds a character.
#[derive(Clone, Debug)]
#[must_use]
pub struct MoveSpec {
    pub(super) id: String,
    pub(super) values: Vec<(String, Value)>,
    pub(super) drives: bool,
    /// The reason that its cue gives, if it has one.
    pub(super) cue: Option<String>,
    pub(super) priority: i32,
    pub(super) clings: bool,
    pub(super) retraces: bool,
    pub(super) sets_velocity: bool,
    pub(crate) pays: bool,
    pub(crate) takes_hold: bool,
}

impl MoveSpec {
    /// A mode in which the move drives the capsule, and has the buttons to itself.
    pub fn driven(id: &str) -> Self {
        Self { drives: true, ..Self::part_of(id) }.with("driver", "kit")
    }

    /// A mode that the controller drives, new or not, to which the move adds.
    pub fn part_of(id: &str) -> Self {
        Self {
            id: id.into(),
            values: vec![("id".into(), id.into())],
            drives: false,
            cue: None,
            priority: 0,
            clings: false,
            retraces: false,
            sets_velocity: false,
            pays: false,
            takes_hold: false,
        }
    }

    /// Gives the mode a setting, such as `speed`. The move should read it from [`Actor::mode`](super::Actor::mode), so
    /// that a mod can change it.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.values.retain(|(known, _)| known != key);
        self.values.push((key.into(), value.into()));
        self
    }

    /// The same for a list of texts, such as `enter` or `notFrom`.
    pub fn with_list(self, key: &str, texts: &[&str]) -> Self {
        self.with(key, texts.iter().copied().collect::<Value>())
    }

    /// It has a [cue](super::Move::is_cued), for which the hook and the event give this `reason`.
    pub fn cued(self, reason: &str) -> Self {
        Self { cue: Some(reason.into()), ..self }
    }

    /// It pays its mode's `cost` itself, with [`spend`](super::Actor::spend) and the like. So it also says whether a character
    /// [has enough](super::Actor::can_afford) to start, and what follows when that is spent. `onEnter` is paid for it,
    /// before its first step.
    pub fn pays(self) -> Self {
        Self { pays: true, ..self }
    }

    /// It takes hold of something, which gives the air jumps back.
    pub fn takes_hold(self) -> Self {
        Self { takes_hold: true, ..self }
    }

    /// Of the moves that could start in one tick, the highest does, and then the one that was added first. The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// It holds on to its [surface](super::MoveState::surface), which carries it as a floor would, and whose normal is its
    /// [direction](super::MoveState::direction). A layered move that leads away from that takes it off. One that is
    /// taken off [cannot grab](super::Actor::can_grab) for a moment. It also [takes hold](Self::takes_hold),
    /// [retraces](Self::retraces) and [sets the velocity](Self::sets_velocity).
    pub fn clings(self) -> Self {
        Self { clings: true, ..self }.takes_hold().retraces().sets_velocity()
    }

    /// It may try a shift and then put the body back, so depenetration comes before each step and not only within it.
    pub fn retraces(self) -> Self {
        Self { retraces: true, ..self }
    }

    /// It sets the velocity with no regard for what that was. So one that the game writes knocks the character out of it.
    pub fn sets_velocity(self) -> Self {
        Self { sets_velocity: true, ..self }
    }
}
