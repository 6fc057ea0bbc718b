//! Names in hook rules that fit nothing. They are warnings and no faults, since a host may register the thing later.

use std::collections::BTreeSet;

use lockstride_engine::{Fault, Faults, Name, Record, Setup, Value, World};
use lockstride_schema::unknown;

use crate::events::ModeChange;
use crate::{Modes, Zones};

pub(crate) fn setup(setup: &mut Setup) {
    let rules: Vec<_> = setup.rules().cloned().collect();
    setup.lint(move |world| {
        let mut tags = BTreeSet::new();
        tags.extend(world.resource::<Zones>().tags());
        rules.iter().flat_map(|rule| warnings(world, &tags, rule)).take(Faults::MAX).collect()
    });
}

fn warnings(world: &World, tags: &BTreeSet<Name>, rule: &Value) -> Vec<Fault> {
    let modes = world.resource::<Modes>();
    let mut found = Vec::new();
    if rule.at("hook").as_str() == Some(ModeChange::NAME) {
        let places = [("match", "from"), ("match", "to"), ("set", "to")].map(|(part, key)| rule.get(part)?.get(key));
        for (place, id) in places.into_iter().filter_map(|place| Some((place?, place?.as_str()?))) {
            if modes.index_of(Name::new(id)).is_none() {
                found.push(place.fault(unknown("mode", id, modes.iter().map(|mode| &mode.id))));
            }
        }
    }
    rule.get("if").into_iter().for_each(|conditions| unused_tags(tags, conditions, &mut found));
    found
}

fn unused_tags(tags: &BTreeSet<Name>, conditions: &Value, found: &mut Vec<Fault>) {
    for group in conditions.as_list().unwrap_or(std::slice::from_ref(conditions)) {
        if found.len() >= Faults::MAX {
            return;
        }
        if let Some(tag) = group.get("inZone").and_then(Value::as_str).filter(|tag| !tags.contains(&Name::new(tag))) {
            found.push(group.at("inZone").fault(format!("no zone has the tag `{tag}`")));
        }
        group.get("not").into_iter().for_each(|inner| unused_tags(tags, inner, found));
    }
}
