use lockstride_engine::Value;

/// A move's entry in `movementModes`, which games and mods merge over, and how it holds a character.
#[derive(Clone, Debug)]
#[must_use]
pub struct MoveSpec {
    pub(super) id: String,
    pub(super) values: Vec<(String, Value)>,
    pub(super) drives: bool,
    pub(super) reason: String,
    pub(super) priority: i32,
    pub(super) clings: bool,
    pub(super) retraces: bool,
    pub(super) sets_velocity: bool,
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
            reason: "cue".into(),
            priority: 0,
            clings: false,
            retraces: false,
            sets_velocity: false,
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

    /// The `reason` that the hook and the event give when its cue starts it. The default is `cue`.
    pub fn reason(self, reason: &str) -> Self {
        Self { reason: reason.into(), ..self }
    }

    /// Of the moves that could start in one tick, the highest does, and then the one that was added first. The default is 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// It holds on to its [surface](super::MoveState::surface), which carries it as a floor would. One that is taken off
    /// [cannot grab](super::Actor::can_grab) for a moment. It also [retraces](Self::retraces) and
    /// [sets the velocity](Self::sets_velocity).
    pub fn clings(self) -> Self {
        Self { clings: true, ..self }.retraces().sets_velocity()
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
