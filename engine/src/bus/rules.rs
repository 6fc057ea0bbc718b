//! Hook rules, compiled from JSON to comparisons of words.

use lockstride_schema::{Faults, HookRule, Value, unknown};
use serde::Deserialize;

use super::record::{FieldType, Shape};
use crate::{Entity, Name, World};

pub(crate) type Condition = Box<dyn Fn(&World, Entity) -> bool + Send + Sync>;
/// Makes a condition from what stands under its key.
pub(crate) type ConditionReader = (&'static str, Box<dyn Fn(&World, &Value) -> Result<Condition, Faults>>);

pub(crate) const BUILT_IN_CONDITIONS: [&str; 2] = ["column", "not"];

#[derive(Default)]
pub(crate) struct Rule {
    /// Places in the payload, the words they must hold, and the bits that count.
    matches: Vec<(usize, u64, u64)>,
    /// Entities are matched by name as the question is asked, since a name can pass to another entity.
    /// The place `None` is the entity that the question is about.
    named: Vec<(Option<usize>, String)>,
    /// By its name or its handle.
    pub(super) names_an_entity: bool,
    conditions: Vec<Condition>,
    sets: Vec<(usize, u64)>,
    cancel: Option<Name>,
}

impl Rule {
    /// `shape` and `settable` are those of its hook.
    pub(crate) fn compile(
        written: &HookRule,
        shape: &Shape,
        settable: &[&str],
        readers: &[ConditionReader],
        world: &mut World,
        faults: &mut Faults,
    ) -> Self {
        let mut rule = Self { cancel: written.cancel.then(|| world.intern(&written.reason)), ..Self::default() };
        faults.keep_each(&written.matches, |(field, value)| rule.add_match(shape, field, value, world));
        faults.keep_each(&written.set, |(field, value)| rule.add_set(shape, settable, field, value, world));
        if let Some(conditions) = &written.conditions {
            rule.conditions = faults.keep(read_conditions(conditions, readers, world)).unwrap_or_default();
        }
        rule
    }

    /// Makes its changes if it applies, and returns its reason if it also cancels.
    #[inline]
    pub(crate) fn answer(&self, world: &World, entity: Entity, words: &mut [u64]) -> Option<Name> {
        let is_named = |(at, name): &(Option<usize>, String)| {
            world.name_of(at.map_or(entity, |at| Entity::from_bits(words[at]))) == Some(name)
        };
        let applies = self.matches.iter().all(|&(at, word, mask)| (words[at] ^ word) & mask == 0)
            && self.named.iter().all(is_named)
            && self.conditions.iter().all(|holds| holds(world, entity));
        if !applies {
            return None;
        }
        self.sets.iter().for_each(|&(at, word)| words[at] = word);
        self.cancel
    }

    fn add_match(&mut self, shape: &Shape, field: &str, value: &Value, world: &mut World) -> Result<(), Faults> {
        let span = shape.span(field, value);
        self.names_an_entity |= span.as_ref().map_or(true, |span| span.kind == FieldType::Entity);
        match (span, value.as_str()) {
            (Err(_), _) if field == "entity" => self.named.push((None, value.read()?)),
            (Ok(span), Some(name)) if span.kind == FieldType::Entity && span.words.len() == 1 => {
                self.named.push((Some(span.words.start), name.into()));
            }
            (span, _) => {
                let span = span?;
                // The two zeros are equal, and differ in their sign bits.
                let mask = |word: u64| u64::MAX >> u32::from(span.kind == FieldType::F64 && word << 1 == 0);
                self.matches.extend(span.read(value, world)?.into_iter().map(|(at, word)| (at, word, mask(word))));
            }
        }
        Ok(())
    }

    fn add_set(
        &mut self,
        shape: &Shape,
        settable: &[&str],
        field: &str,
        value: &Value,
        world: &mut World,
    ) -> Result<(), Faults> {
        let span = shape.span(field, value)?;
        if !settable.contains(&field) {
            let allowed = match settable {
                [] => "no field may".to_owned(),
                fields => format!("only `{}` may", fields.join("`, `")),
            };
            return Err(value.fault(format!("`{field}` may not be set; in this hook {allowed}")).into());
        }
        self.sets.extend(span.read(value, world)?);
        Ok(())
    }
}

/// An object with a key for each condition, or a list of such objects.
fn read_conditions(value: &Value, readers: &[ConditionReader], world: &World) -> Result<Vec<Condition>, Faults> {
    let mut conditions = Vec::new();
    let mut faults = Faults::default();
    for group in value.as_list().unwrap_or(std::slice::from_ref(value)) {
        let Some(members) = group.as_object() else {
            return Err(group.fault("expected an object of conditions").into());
        };
        conditions.extend(faults.keep_each(members, |(key, argument)| read_condition(key, argument, readers, world)));
    }
    faults.or(conditions)
}

fn read_condition(
    key: &str,
    argument: &Value,
    readers: &[ConditionReader],
    world: &World,
) -> Result<Condition, Faults> {
    match (key, readers.iter().find(|(name, _)| *name == key)) {
        (_, Some((_, read))) => read(world, argument),
        ("column", None) => column_condition(argument, world),
        ("not", None) => {
            let inner = read_conditions(argument, readers, world)?;
            Ok(Box::new(move |world, entity| !inner.iter().all(|holds| holds(world, entity))))
        }
        _ => {
            let known = readers.iter().map(|(name, _)| *name).chain(BUILT_IN_CONDITIONS);
            Err(argument.fault(unknown("condition", key, known)).into())
        }
    }
}

#[derive(Deserialize)]
struct ColumnRange {
    name: String,
    #[serde(default)]
    index: u32,
    min: Option<f64>,
    max: Option<f64>,
}

fn column_condition(argument: &Value, world: &World) -> Result<Condition, Faults> {
    let ColumnRange { name, index, min, max } = argument.read()?;
    let columns = || world.tables().iter().flat_map(|table| &table.layout().columns);
    let Some(column) = columns().find(|column| column.name == name) else {
        return Err(argument.at("name").fault(unknown("column", &name, columns().map(|column| &column.name))).into());
    };
    if index as usize >= column.width {
        return Err(argument
            .at("index")
            .fault(format!("must be less than the column's width, {}", column.width))
            .into());
    }
    let [min, max] = [min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX)].map(|bound| column.scalar.bound(bound));
    let name = Name::new(&name);
    let range = min..=max;
    Ok(Box::new(move |world, entity| {
        let number = world.locate(entity).ok().and_then(|(table, row)| table.number(name, row, index as usize));
        number.is_some_and(|number| range.contains(&number))
    }))
}
