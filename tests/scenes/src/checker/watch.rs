//! Follows one body from tick to tick.

use super::{Capsule, Checker, Contact, MARGIN, MAX_DEPTH};
use crate::vector::Vector;

/// The ticks that a default walker needs to turn right round, at 60 Hz.
const TURNING_TICKS: u32 = 12;
/// The share of the asked move below which a tick is a stall. Starting from rest gives more.
const LEAST_PROGRESS: f64 = 0.1;
/// The gain in that share from tick to tick that shows a body to be braking. Even in the air it gains twice as much.
const BRAKING: f64 = 0.02;

/// What a mover must never do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The position is NaN or infinite.
    NotFinite,
    /// It passed through a surface.
    Through,
    /// It overlaps the level by so many metres, which is more than [`MAX_DEPTH`].
    Penetration(f64),
    /// It made no progress on open ground, with its input held.
    Stall,
}

/// What the checker remembers of a body.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    capsule: Capsule,
    asked: Vector,
    /// For how many ticks it has been on the ground and asked to go one way.
    held: u32,
    /// The share of the asked move that it made in the last tick.
    progress: f64,
    depth: f64,
    is_on_ground: bool,
}

impl Watch {
    /// Starts at a body's first place.
    pub fn new(capsule: Capsule) -> Self {
        Self { capsule, asked: Vector::default(), held: 0, progress: 0.0, depth: 0.0, is_on_ground: false }
    }

    /// Judges a tick that took the body to `capsule`, and in which its input asked for the horizontal move `asked`.
    pub fn observe(&mut self, checker: &Checker, capsule: Capsule, asked: Vector) -> Option<Fault> {
        if !capsule.feet.is_finite() {
            return Some(Fault::NotFinite);
        }
        let last = *self;
        let contact = checker.nearest(capsule, MARGIN);
        let is_on_ground = contact.is_some_and(Contact::is_ground);
        let held = if is_on_ground && asked.unit().dot(last.asked.unit()) > 0.99 { last.held + 1 } else { 0 };
        let depth = contact.filter(|contact| contact.clearance < 0.0).map_or(0.0, |contact| -contact.clearance);
        let progress = (capsule.feet - last.capsule.feet).dot(asked) / asked.dot(asked);
        *self = Self { capsule, asked, held, progress, depth, is_on_ground };

        // A body that skims the ground in a jump may still be going the old way when its turning ticks are up.
        let is_braking = last.progress < 0.0 && progress > last.progress + BRAKING;
        let is_slow = progress < LEAST_PROGRESS && !is_braking;
        if checker.passes_through(Capsule { feet: last.capsule.feet, ..capsule }, capsule.feet) {
            Some(Fault::Through)
        } else if depth > MAX_DEPTH {
            Some(Fault::Penetration(depth))
        } else {
            (self.is_walking() && is_slow && checker.is_open(last.capsule, asked)).then_some(Fault::Stall)
        }
    }

    /// How deep the body was in the level after the last tick.
    pub fn depth(&self) -> f64 {
        self.depth
    }

    /// Whether the nearest thing to it was walkable ground, just below.
    pub fn is_on_ground(&self) -> bool {
        self.is_on_ground
    }

    /// Whether its input has been held long enough, on the ground, for standing still to be a stall.
    pub fn is_walking(&self) -> bool {
        self.held >= TURNING_TICKS
    }
}
