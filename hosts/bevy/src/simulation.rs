//! The game, as a resource.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_ecs::prelude::{Entity as Twin, Resource};
use lockstride::{Entity, EntityMap, Error, FrameDriver, Game};
use lockstride_host_support::Subscriptions;

use crate::Mirror;

/// The game that the [`LockstridePlugin`](crate::LockstridePlugin) runs. Insert another to change the game, and remove
/// it to stop.
///
/// It dereferences to its [`Game`], which has the taps, services, columns, spawns and saves.
#[derive(Resource, Debug)]
pub struct Simulation {
    pub(crate) game: Game,
    pub(crate) watched: Subscriptions,
    pub(crate) mirrors: Vec<Mirror>,
    /// For each of the mirrors.
    pub(crate) twins: Vec<EntityMap<Twin>>,
    /// The game's epoch when the twins last matched its entities.
    pub(crate) reconciled_epoch: Option<u64>,
    /// The host has had the game mutably since the interpolations last caught up with it.
    pub(crate) is_touched: bool,
    /// The tick at which the interpolations end. The game is at another after a restore.
    pub(crate) interpolated_tick: u64,
    /// The fixed clock at the last step.
    pub(crate) stepped_at: Duration,
    driver: FrameDriver,
}

impl Simulation {
    /// Holds a game, with nothing watched or mirrored.
    pub fn new(game: Game) -> Self {
        Self {
            interpolated_tick: game.tick(),
            game,
            watched: Subscriptions::default(),
            mirrors: Vec::new(),
            twins: Vec::new(),
            reconciled_epoch: None,
            is_touched: false,
            stepped_at: Duration::ZERO,
            driver: FrameDriver::default(),
        }
    }

    /// Sends a [`GameEvent`](crate::GameEvent) for each event that fits a pattern: a topic, `prefix.*` or `*`.
    ///
    /// # Errors
    /// [`Error::Unknown`] if none of the game's topics fits it.
    pub fn watch(&mut self, pattern: &str) -> Result<(), Error> {
        self.watched.add(&self.game, pattern)
    }

    /// Gives each entity of a kind a twin, from the next tick or frame on.
    ///
    /// # Errors
    /// [`Error::Unknown`] if the game lacks the kind or its position, and [`Error::Invalid`] if the kind is mirrored
    /// already or a setting is out of range.
    pub fn mirror(&mut self, mirror: Mirror) -> Result<(), Error> {
        mirror.check(&self.game)?;
        if self.mirrors.iter().any(|other| other.kind == mirror.kind) {
            return Err(Error::Invalid(format!("the kind `{}` is mirrored already", mirror.kind)));
        }
        self.mirrors.push(mirror);
        self.twins.push(EntityMap::default());
        self.reconciled_epoch = None;
        Ok(())
    }

    /// The Bevy entity that stands for one of the game's. [`Link::entity`](crate::Link::entity) leads back.
    pub fn twin(&self, entity: Entity) -> Option<Twin> {
        self.twins.iter().find_map(|twins| twins.get(entity))
    }

    pub(crate) fn step_at(&mut self, now: Duration) {
        self.driver.feed(&mut self.game);
        self.game.step();
        self.stepped_at = now;
        self.interpolated_tick = self.game.tick();
    }
}

/// Latched input. Each press and each release is shown to exactly one tick, whether a frame holds none or several.
impl Simulation {
    /// Gives an action's present value, for the next tick. Call it every frame, or on every change. Until the entity is
    /// [released](Self::release), this overrides any other write to the action.
    ///
    /// # Errors
    /// As for [`Game::set_action`].
    pub fn set_action(&mut self, entity: Entity, action: &str, value: f32) -> Result<(), Error> {
        self.driver.set_action(&self.game, entity, action, value)
    }

    /// Adds to an axis, as a mouse's movement adds to a look.
    ///
    /// # Errors
    /// As for [`FrameDriver::add_to_axis`].
    pub fn add_to_axis(&mut self, entity: Entity, axis: &str, change: f32) -> Result<(), Error> {
        self.driver.add_to_axis(&self.game, entity, axis, change)
    }

    /// Stops driving an entity's input, which keeps the values that the last tick saw.
    pub fn release(&mut self, entity: Entity) {
        self.driver.release(entity);
    }
}

impl Deref for Simulation {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Simulation {
    fn deref_mut(&mut self) -> &mut Game {
        self.is_touched = true;
        &mut self.game
    }
}
