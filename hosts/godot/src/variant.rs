//! JSON values and Godot's variants, each as the other.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use lockstride::{Entity, Error, Value, World};

/// As in a game file. It also stops an array that holds itself.
const MAX_DEPTH: usize = 64;

/// An argument of any type that is null if it is left out. The bindings give a plain `Variant` no default.
#[derive(Clone, Debug, Default)]
pub(crate) struct Optional(pub(crate) Variant);

impl GodotConvert for Optional {
    type Via = Variant;

    fn godot_shape() -> GodotShape {
        Variant::godot_shape()
    }
}

impl ToGodot for Optional {
    type Pass = ByValue;

    fn to_godot(&self) -> Variant {
        self.0.clone()
    }
}

impl FromGodot for Optional {
    fn try_from_godot(variant: Variant) -> Result<Self, ConvertError> {
        Ok(Self(variant))
    }
}

#[expect(unsafe_code, reason = "a trait of the bindings")]
// SAFETY: the trait is about the default that all calls share. That is null, which nothing can change.
unsafe impl GodotImmutable for Optional {}

/// Every number becomes a `float`, as in Godot's own JSON.
pub(crate) fn to_variant(value: &Value) -> Variant {
    if let Some(items) = value.as_list() {
        items.iter().map(to_variant).collect::<VarArray>().to_variant()
    } else if value.as_object().is_some() {
        to_dictionary(value).to_variant()
    } else {
        let flag = value.as_bool();
        let number = value.as_f64();
        let text = value.as_str();
        flag.map(Variant::from).or(number.map(Variant::from)).or(text.map(Variant::from)).unwrap_or_default()
    }
}

pub(crate) fn to_dictionary(value: &Value) -> VarDictionary {
    dictionary(value.as_object().unwrap_or_default().iter().map(|(key, value)| (key.as_str(), to_variant(value))))
}

pub(crate) fn dictionary<'a>(members: impl IntoIterator<Item = (&'a str, Variant)>) -> VarDictionary {
    members.into_iter().map(|(key, value)| (key.to_variant(), value)).collect()
}

/// Handles are below 2^53, so they fit.
pub(crate) fn handle(entity: Entity) -> i64 {
    entity.to_bits() as i64
}

/// The entity with this name or handle.
pub(crate) fn to_entity(world: &World, entity: &Variant) -> Result<Entity, Error> {
    Ok(world.read_entity(&to_value(entity)?)?)
}

pub(crate) fn to_value(variant: &Variant) -> Result<Value, Error> {
    read(variant, 0)
}

fn read(variant: &Variant, depth: usize) -> Result<Value, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::Invalid(format!("arrays and dictionaries nest more than {MAX_DEPTH} deep")));
    }
    match variant.get_type() {
        VariantType::NIL => Ok(Value::default()),
        VariantType::BOOL => cast::<bool>(variant).map(Value::from),
        VariantType::INT => cast::<i64>(variant).map(|number| Value::of(&number)),
        VariantType::FLOAT => number(cast(variant)?),
        VariantType::STRING | VariantType::STRING_NAME => Ok(cast::<GString>(variant)?.to_string().into()),
        VariantType::VECTOR2 => numbers(cast::<Vector2>(variant)?.to_array()),
        VariantType::VECTOR3 => numbers(cast::<Vector3>(variant)?.to_array()),
        VariantType::VECTOR2I => numbers(cast::<Vector2i>(variant)?.to_array()),
        VariantType::VECTOR3I => numbers(cast::<Vector3i>(variant)?.to_array()),
        VariantType::DICTIONARY => {
            let member =
                |(key, value): (Variant, Variant)| Ok((cast::<GString>(&key)?.to_string(), read(&value, depth + 1)?));
            Ok(Value::object(
                cast::<AnyDictionary>(variant)?.iter_shared().map(member).collect::<Result<Vec<_>, Error>>()?,
            ))
        }
        // Godot turns a packed array into a plain one, and refuses all else.
        _ => cast::<AnyArray>(variant)?.iter_shared().map(|item| read(&item, depth + 1)).collect(),
    }
}

fn cast<T: FromGodot>(variant: &Variant) -> Result<T, Error> {
    variant.try_to_relaxed().map_err(|_| Error::Invalid(format!("JSON has no place for this {:?}", variant.get_type())))
}

fn number(number: f64) -> Result<Value, Error> {
    if number.is_finite() {
        Ok(number.into())
    } else {
        Err(Error::Invalid(format!("a number must be finite, not {number}")))
    }
}

fn numbers<const N: usize>(parts: [impl Into<f64>; N]) -> Result<Value, Error> {
    parts.into_iter().map(|part| number(part.into())).collect()
}
