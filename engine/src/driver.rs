use std::collections::BTreeMap;

use crate::StandardFloats;
use crate::game::finite;
use crate::{Action, Entity, Error, Game, math};

/// Steps a game at its fixed rate from a host's variable frames, and carries input across so that no press is lost or
/// doubled, whether a frame holds no step or several.
///
/// ```
/// # use lockstride_engine::{Entity, Error, FrameDriver, Game};
/// fn frame(driver: &mut FrameDriver, game: &mut Game, player: Entity, seconds: f64, jump: bool) -> Result<(), Error> {
///     driver.set_action(game, player, "jump", f32::from(jump))?;
///     driver.advance(game, seconds, |game| game.events().for_each(|event| println!("{event:?}")));
///     // Draw each body `driver.alpha()` of the way from its last position to its present one.
///     Ok(())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct FrameDriver {
    max_steps: u32,
    /// Time that has passed and not been stepped, in steps.
    owed: f64,
    channels: BTreeMap<(Entity, Action), Channel>,
}

#[derive(Clone, Copy, Debug)]
struct Channel {
    /// What the host last gave. It is an `f64` so that small mouse movements still add up after many turns.
    value: f64,
    /// For a button, the presses and releases that no step has seen yet. Each step sees one.
    unseen_edges: u32,
}

/// Catches up by at most 8 steps a frame.
impl Default for FrameDriver {
    fn default() -> Self {
        Self::new(8)
    }
}

impl FrameDriver {
    /// A driver that makes at most `max_steps` in a frame. Time beyond that is dropped, so the game slows down rather
    /// than falling ever further behind.
    pub fn new(max_steps: u32) -> Self {
        Self { max_steps: max_steps.max(1), owed: 0.0, channels: BTreeMap::new() }
    }

    /// Gives an action's present value. Call it every frame, or on every change.
    ///
    /// # Errors
    /// As for [`Game::set_action`].
    pub fn set_action(&mut self, game: &Game, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        let value = finite(value)?;
        let (action, channel) = self.channel(game, entity, action)?;
        if !action.is_axis && (value != 0.0) != (channel.value != 0.0) {
            channel.unseen_edges = channel.unseen_edges.wrapping_add(1);
        }
        channel.value = value.into();
        Ok(())
    }

    /// Adds to an axis, as a mouse's movement adds to a look.
    ///
    /// # Errors
    /// As for [`Game::set_action`], and [`Error::Invalid`] if the action is a button.
    pub fn add_to_axis(&mut self, game: &Game, entity: Entity, axis: &str, change: f32) -> Result<(), Error> {
        let _floats = StandardFloats::enter();
        if !game.locate(entity)?.0.action(axis)?.is_axis {
            return Err(Error::Invalid(format!("`{axis}` is a button, and only an axis can be added to")));
        }
        let change = f64::from(finite(change)?);
        let (_, channel) = self.channel(game, entity, axis)?;
        finite((channel.value + change) as f32)?;
        channel.value += change;
        Ok(())
    }

    /// Stops driving an entity's input, which keeps the values it has.
    pub fn release(&mut self, entity: Entity) {
        self.channels.retain(|(driven, _), _| *driven != entity);
    }

    /// Lets a frame's seconds pass, and returns the number of steps made. `after_step` sees each step's events.
    pub fn advance(&mut self, game: &mut Game, seconds: f64, mut after_step: impl FnMut(&mut Game)) -> u32 {
        let steps = self.pass(game, seconds);
        for _ in 0..steps {
            self.feed(game);
            game.step();
            after_step(game);
        }
        steps
    }

    /// Lets a frame's seconds pass, and returns the number of steps that are due, for a host that makes them itself.
    ///
    /// A time that is negative or NaN counts as none.
    pub fn pass(&mut self, game: &Game, seconds: f64) -> u32 {
        let _floats = StandardFloats::enter();
        /// Frames of exactly one step must not become none and then two by rounding.
        const SLACK: f64 = 1e-9;
        self.owed += math::clamp(seconds * game.tick_rate(), 0.0, f64::from(self.max_steps));
        let steps = ((self.owed + SLACK) as u32).min(self.max_steps);
        self.owed -= f64::from(steps);
        steps
    }

    /// Sets the input for one step, for a host that makes it itself. Call it just before each.
    pub fn feed(&mut self, game: &mut Game) {
        let _floats = StandardFloats::enter();
        self.channels.retain(|&(entity, action), channel| channel.feed(game, entity, action).is_ok());
    }

    /// How far the frame is past the last step, from 0 to 1: the factor for interpolating what is drawn.
    pub fn alpha(&self) -> f64 {
        let _floats = StandardFloats::enter();
        math::clamp(self.owed, 0.0, 1.0)
    }

    fn channel(&mut self, game: &Game, entity: Entity, action: &str) -> Result<(Action, &mut Channel), Error> {
        let action = game.locate(entity)?.0.action(action)?;
        let fresh = Channel { value: game.input(entity)?.get(action).into(), unseen_edges: 0 };
        Ok((action, self.channels.entry((entity, action)).or_insert(fresh)))
    }
}

impl Channel {
    fn feed(&mut self, game: &mut Game, entity: Entity, action: Action) -> Result<(), Error> {
        self.unseen_edges = self.unseen_edges.saturating_sub(1);
        let is_held = (self.value != 0.0) != (self.unseen_edges % 2 == 1);
        let mut input = game.input(entity)?;
        input.set(action, if action.is_axis { self.value as f32 } else { is_held.into() });
        game.set_input(entity, input)
    }
}
