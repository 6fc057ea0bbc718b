//! Collision layers. A solid may be in one, and a body or a query passes through those that it ignores.
//!
//! A layer is just its name. Nothing declares or numbers it, so it means the same in every level, mod and save.

use std::collections::BTreeSet;
use std::ops::Deref;

use lockstride_engine::{Error, Fault, Faults, Name, Setup, Value, World};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The layer of a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layer(u64);

impl Layer {
    /// That of a solid that is in none, and so stops everything.
    pub const NONE: Self = Self(0);

    /// The layer with a name.
    pub const fn new(name: &str) -> Self {
        Self(Name::new(name).to_bits())
    }

    /// As a column holds it: the bits of its name, or 0.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// The layer with these bits.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Its name, as services answer it. That is null for none, and for one that the game has not interned.
    pub fn name_value(self, world: &World) -> Value {
        world.text(Name::from_bits(self.0)).map(Value::from).unwrap_or_default()
    }
}

/// The layers that one body or query passes through. It dereferences to a slice of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ignores {
    layers: [Layer; Self::MAX],
    len: u8,
}

impl Ignores {
    /// The most that there can be.
    pub const MAX: usize = 8;
    /// Of one that collides with everything.
    pub const NONE: Self = Self { layers: [Layer::NONE; Self::MAX], len: 0 };

    /// The first [`MAX`](Self::MAX) of some layers.
    pub fn new(layers: impl IntoIterator<Item = Layer>) -> Self {
        let mut ignores = Self::NONE;
        for layer in layers.into_iter().filter(|layer| *layer != Layer::NONE).take(Self::MAX) {
            ignores.layers[usize::from(ignores.len)] = layer;
            ignores.len += 1;
        }
        ignores
    }

    /// As a column holds them. With none, that is all zeros.
    pub fn to_bits(self) -> [u64; Self::MAX] {
        self.layers.map(Layer::to_bits)
    }

    /// The layers with these bits.
    pub fn from_bits(bits: [u64; Self::MAX]) -> Self {
        Self::new(bits.map(Layer::from_bits))
    }

    /// The bits of some layers, each once and from the greatest down, and then zeros. So lists that mean the same are equal.
    pub fn set_of(bits: impl IntoIterator<Item = u64>) -> [u64; Self::MAX] {
        let mut set = [0; Self::MAX];
        for mut carried in bits {
            // An insertion sort that drops repeats.
            for held in &mut set {
                if *held == carried {
                    break;
                } else if *held < carried {
                    std::mem::swap(held, &mut carried);
                }
            }
        }
        set
    }
}

impl Deref for Ignores {
    type Target = [Layer];

    #[inline]
    fn deref(&self) -> &[Layer] {
        &self.layers[..self.len.into()]
    }
}

/// The name of a collision layer. Those who list it under `ignores` pass through.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct LayerKey(#[schemars(with = "Option<String>")] Value);

impl LayerKey {
    /// The name, or `None` if the key is left out. Intern it, so that hits can tell it.
    ///
    /// # Errors
    /// A fault where it is written, if it is not a name.
    pub fn name(&self) -> Result<Option<&str>, Fault> {
        (!self.0.is_null()).then(|| name(&self.0)).transpose()
    }
}

/// The names of up to 8 collision layers, which it passes through.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct IgnoresKey(#[schemars(with = "Option<Vec<String>>")] Value);

impl IgnoresKey {
    /// The layers.
    ///
    /// # Errors
    /// A fault where it is written, if it is not a list of names or has too many.
    pub fn read(&self) -> Result<Ignores, Fault> {
        let list = match self.0.as_list() {
            None if !self.0.is_null() => return Err(self.0.fault("expected a list of the names of layers")),
            list => list.unwrap_or_default(),
        };
        if let Some(extra) = list.get(Ignores::MAX) {
            return Err(extra.fault(format!("at most {} layers can be ignored", Ignores::MAX)));
        }
        let mut layers = [Layer::NONE; Ignores::MAX];
        for (layer, written) in layers.iter_mut().zip(list) {
            *layer = Layer::new(name(written)?);
        }
        Ok(Ignores::new(layers))
    }

    /// Warns of each name that no solid has once the game has loaded. That is no fault, since a spawn may bring it.
    pub fn lint(&self, setup: &mut Setup) {
        lint(setup, vec![self.0.clone()]);
    }

    /// The same for the `ignores` of the game file's entities of a kind.
    pub fn lint_entities(setup: &mut Setup, kind: &str) {
        let entities = setup.entities().iter().filter(|entity| entity.at("kind").as_str() == Some(kind));
        lint(setup, entities.filter_map(|entity| entity.get("ignores")).cloned().collect());
    }
}

/// The last argument of a query's service, in 2D and in 3D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueryOptions {
    /// What it passes through.
    pub ignores: Ignores,
    /// Whether it also hits the game's characters or bodies.
    pub characters: bool,
}

impl QueryOptions {
    /// Reads `{ignores, characters}`. Either may be left out, and so may the whole.
    ///
    /// # Errors
    /// The faults of its keys.
    pub fn read(options: &Value) -> Result<Self, Faults> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Keys {
            ignores: IgnoresKey,
            characters: bool,
        }
        let Keys { ignores, characters } = options.read::<Option<Keys>>()?.unwrap_or_default();
        Ok(Self { ignores: ignores.read()?, characters })
    }

    /// The same for the argument of a service at a place, counted from 1.
    ///
    /// # Errors
    /// [`Error::Invalid`], which names the argument.
    pub fn read_argument(options: &Value, place: usize) -> Result<Self, Error> {
        Self::read(options).map_err(|faults| Error::Invalid(format!("argument {place}, the options: {faults}")))
    }
}

/// The name of every solid's layer is interned, so one that is not belongs to none.
fn lint(setup: &mut Setup, lists: Vec<Value>) {
    setup.lint(move |world| {
        let mut seen = BTreeSet::new();
        let places = lists.iter().filter_map(Value::as_list).flatten();
        let names = places.filter_map(|place| Some((place, place.as_str()?)));
        let unused = names.filter(|(_, name)| world.text(Name::new(name)).is_none() && seen.insert(*name));
        unused
            .map(|(place, name)| place.fault(format!("no solid is in the layer `{name}`")))
            .take(Faults::MAX)
            .collect()
    });
}

fn name(written: &Value) -> Result<&str, Fault> {
    written
        .as_str()
        .filter(|name| !name.is_empty())
        .ok_or_else(|| written.fault("expected the name of a layer, in quotes"))
}
