//! The moves of one kit, and how they become modes and systems.

use std::sync::Arc;

use lockstride_character::character::KIND;
use lockstride_engine::{Fault, Name, Phase, Setup, Value, World};
use lockstride_modes::{Driver, Modes};

use crate::moves::{Id, Move, Spec};
use crate::{decide, drive, stamina};

pub(crate) struct Moveset {
    /// The kit's id, which owns the modes.
    pub(crate) kit: &'static str,
    /// The names of its two systems.
    pub(crate) systems: [&'static str; 2],
    /// The button that its settings name.
    pub(crate) action: Option<String>,
    /// The first that can start, starts.
    pub(crate) moves: Vec<Box<dyn Move>>,
}

/// A move whose mode the kit drives.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) id: Id,
    pub(crate) mode: u32,
    pub(crate) rules: &'a dyn Move,
}

/// The entries of a moveset in one step.
pub(crate) struct Entries<'a>([Option<Entry<'a>>; Id::COUNT]);

impl<'a> Entries<'a> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry<'a>> {
        self.0.iter().flatten().copied()
    }

    pub(crate) fn with_id(&self, id: u8) -> Option<Entry<'a>> {
        self.iter().find(|entry| entry.id as u8 == id)
    }
}

impl Moveset {
    pub(crate) fn owner(&self) -> Name {
        Name::new(self.kit)
    }

    /// A mod may have handed a mode to the controller, and then its move is left out.
    pub(crate) fn entries(&self, world: &World) -> Entries<'_> {
        let modes = world.resource::<Modes>();
        Entries(std::array::from_fn(|place| {
            let rules = self.moves.get(place)?.as_ref();
            let (id, mode) = (rules.id(), modes.index_of(Name::new(rules.id().name()))?);
            (modes.get(mode)?.driver == Driver::Kit).then_some(Entry { id, mode, rules })
        }))
    }

    /// `buttons` are those that its moves have in any case.
    pub(crate) fn install(mut self, setup: &mut Setup, buttons: &[&str]) {
        // A preset whose move is off is the controller's again.
        self.moves.retain(|it| it.spec().is_enabled || !it.id().is_preset());
        let mut by_index: Vec<_> = self.moves.iter().collect();
        by_index.sort_unstable_by_key(|it| it.id().bit());
        for it in by_index {
            setup.entry(Modes::REGISTRY, &mode(it.id(), &it.spec()));
            setup.intern(it.spec().reason);
            it.setup(setup);
        }
        if self.action.as_deref() == Some("") {
            setup.report(setup.place().fault("an `action` needs a name"));
        }
        let is_new = |name: &&str| !["jump", "sprint", "crouch"].iter().chain(buttons).any(|known| known == name);
        setup.actions(KIND, &[buttons, self.action.as_deref().filter(is_new).as_slice()].concat(), &[]);
        setup.intern(self.kit);

        let ([decide, drive], set) = (self.systems, Arc::new(self));
        let (verifier, decider) = (set.clone(), set.clone());
        setup.verify(move |world| verifier.clashes(world));
        setup.system(decide, Phase::Decide, move |cx| decide::run(cx, &decider)).after("character.decide");
        // Before the controller, so that presses are still presses.
        setup
            .system(drive, Phase::Move, move |cx| drive::run(cx, &set))
            .after(stamina::SYSTEM)
            .before("character.move");
    }

    /// The presets that a file enables although a move has taken their place.
    fn clashes(&self, world: &World) -> Vec<Fault> {
        let clash = |entry: &Value| {
            let id = self.moves.iter().map(|it| it.id()).find(|id| entry.at("id").as_str() == Some(id.name()))?;
            let enabled = entry.get("enabled").filter(|it| it.as_bool() == Some(true) && it.file().is_some())?;
            let (name, kit) = (id.name(), self.kit);
            id.is_preset().then(|| {
                enabled.fault(format!(
                    "the preset `{name}` is enabled, and so is the move `{name}` of `{kit}`; drop this `enabled`, or set \
                     `moves.{name}.enabled` to false in that kit's config"
                ))
            })
        };
        world.entries(Modes::REGISTRY).unwrap_or_default().iter().filter_map(clash).collect()
    }
}

/// It has no triggers, not even a preset's: the move starts and ends itself.
fn mode(id: Id, spec: &Spec) -> Value {
    let texts = |texts: &[&str]| texts.iter().copied().collect::<Value>();
    Value::object([
        ("id", id.name().into()),
        ("enabled", spec.is_enabled.into()),
        ("driver", "kit".into()),
        ("speed", spec.speeds[0].into()),
        ("runSpeed", spec.speeds[1].into()),
        ("gravity", f64::from(u8::from(spec.falls)).into()),
        ("from", texts(spec.from)),
        ("enter", texts(&[])),
        ("exit", texts(&[])),
    ])
}
