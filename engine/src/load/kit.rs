use std::sync::Arc;

use lockstride_schema::{Faults, KitEntry, KitSchema, Value, unknown};

use crate::{Entity, Setup, World};

/// What ties a body to the rest of its game. It decides how cheaply a search or a trainer can play many copies of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coupling {
    /// Its row and the level, which stands still, say all about its future. Copies from any ticks can share a table.
    None,
    /// It also depends on what goes on by itself, such as a mover. Copies from one tick can share a table.
    Clock,
    /// It depends on other bodies or on its own handle or name, or it changes its game. Each copy needs a whole game.
    World,
}

/// A part of a game that game files ask for by id: columns, systems, events, hooks, registries and services.
///
/// The built-in kits use nothing but this API. A kit holds no state of its own: one value serves every game.
pub trait Kit: Send + Sync + 'static {
    /// What game files call it, such as `physics.platformer`.
    fn id(&self) -> &str;

    /// The ids of the kits that it builds on. They are set up first, whether or not the game file lists them.
    ///
    /// Where any of several will do, write `a|b`. That is the one that the game uses, or else the first.
    fn needs(&self) -> &[&str] {
        &[]
    }

    /// The ids of the kits that it adds to if the game has them. Those are set up first, and no other is brought.
    fn extends(&self) -> &[&str] {
        &[]
    }

    /// Raise this when the same game and inputs lead to something else. It is part of the game's
    /// [fingerprint](crate::Game::fingerprint), so peers with two builds of the kit find out before they play.
    fn version(&self) -> u32 {
        0
    }

    /// Adds the kit to a game that is being loaded.
    ///
    /// # Errors
    /// Faults that keep it from going on. Those it can go on after are better [reported](Setup::report), so that the
    /// author sees them all at once.
    fn setup(&self, setup: &mut Setup) -> Result<(), Faults>;

    /// How this kit ties a body to the rest of a game, now and from then on. The default is always right, and the slowest.
    fn coupling(&self, _world: &World, _body: Entity) -> Coupling {
        Coupling::World
    }

    /// Its part of the JSON Schema that editors check game files by.
    fn json_schema(&self) -> KitSchema {
        KitSchema::default()
    }
}

/// A kit that a game uses, with its `config`.
pub(super) type Chosen<'a> = (&'a dyn Kit, Value);

/// The listed kits and all that they need, each after those it needs.
pub(super) fn choose<'a>(known: &'a [Arc<dyn Kit>], listed: &[KitEntry]) -> Result<Vec<Chosen<'a>>, Faults> {
    // What a game has is known only once all the needs are met.
    let present = choose_in_order(known, listed, &[])?;
    choose_in_order(known, listed, &present)
}

/// Each also comes after those of `present` that it extends.
fn choose_in_order<'a>(
    known: &'a [Arc<dyn Kit>],
    listed: &[KitEntry],
    present: &[Chosen<'a>],
) -> Result<Vec<Chosen<'a>>, Faults> {
    let mut choice = Choice { known, listed, present, chosen: Vec::new(), waiting: Vec::new() };
    let mut faults = Faults::default();
    for (index, entry) in listed.iter().enumerate() {
        let id = entry.id.as_str().unwrap_or_default();
        let is_repeat = listed[..index].iter().any(|earlier| earlier.id == entry.id);
        let added = if is_repeat { Err(format!("the kit `{id}` is listed twice")) } else { choice.add(id) };
        faults.keep(added.map_err(|cause| entry.id.fault(cause)));
        choice.waiting.clear();
        if faults.is_full() {
            break;
        }
    }
    faults.or(choice.chosen)
}

struct Choice<'a, 'f> {
    known: &'a [Arc<dyn Kit>],
    listed: &'f [KitEntry],
    present: &'f [Chosen<'a>],
    chosen: Vec<Chosen<'a>>,
    /// The kits whose needs are being added.
    waiting: Vec<&'a str>,
}

impl Choice<'_, '_> {
    fn pick<'n>(&self, need: &'n str) -> &'n str {
        let is_used = |id: &&str| {
            self.chosen.iter().any(|(kit, _)| kit.id() == *id)
                || self.listed.iter().any(|it| it.id.as_str() == Some(id))
        };
        need.split('|').find(is_used).or(need.split('|').next()).unwrap_or(need)
    }

    fn add(&mut self, id: &str) -> Result<(), String> {
        if self.chosen.iter().any(|(kit, _)| kit.id() == id) {
            return Ok(());
        }
        if self.waiting.contains(&id) {
            return Err(format!("the kits `{}` need each other", self.waiting.join("`, `")));
        }
        let Some(kit) = self.known.iter().find(|kit| kit.id() == id) else {
            let cause = unknown("kit", id, self.known.iter().map(|kit| kit.id()));
            return Err(self.waiting.last().map_or(cause.clone(), |needy| format!("`{needy}` needs an {cause}")));
        };
        self.waiting.push(kit.id());
        kit.needs().iter().try_for_each(|need| self.add(self.pick(need)))?;
        for (other, _) in self.present.iter().filter(|(other, _)| kit.extends().contains(&other.id())) {
            self.add(other.id())?;
        }
        self.waiting.pop();
        let config = self.listed.iter().find(|entry| entry.id.as_str() == Some(id)).map(|entry| entry.config.clone());
        self.chosen.push((kit.as_ref(), config.unwrap_or_else(|| Value::object([] as [(String, Value); 0]))));
        Ok(())
    }
}
