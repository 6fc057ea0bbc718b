//! Reading and checking the entries of `movementModes`.

use std::collections::BTreeSet;

use lockstride_engine::{Faults, Input, Value, World};
use lockstride_schema::unknown;
use serde::{Deserialize, Serialize};

use super::{Driver, Mode, Trigger, WALK, presets};
use crate::body::table;

/// The most in a mode's `enter`, and in its `exit`.
const MAX_TRIGGERS: usize = 64;

/// The buttons that modes have brought. It only grows, so that no button's bit ever changes.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct AddedButtons(pub(super) Vec<String>);

/// What the presets leave out, as a resource.
pub(super) struct Base(pub(super) Value);

pub(super) fn read(world: &World, entries: &[Value], faults: &mut Faults) -> Vec<Mode> {
    let mut ids = BTreeSet::new();
    ids.extend(entries.iter().filter_map(|entry| entry.at("id").as_str()));
    let Base(preset) = world.resource();
    let mut walk = Value::default();
    let mut modes = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let mode = read_one(world, index, entry, if index < presets::COUNT { preset } else { &walk }, faults);
        if index == WALK as usize {
            walk = heritage(&mode);
        }
        check_from(entry, |id| ids.contains(id), || &ids, faults);
        modes.push(mode);
    }
    modes
}

/// `base` has the values that the entry leaves out.
pub(super) fn read_one(world: &World, index: usize, entry: &Value, base: &Value, faults: &mut Faults) -> Mode {
    let id = entry.at("id").as_str().unwrap_or_default().to_owned();
    let mut mode = Mode { id, written: entry.clone(), ..base.merged(entry).read_on(faults).unwrap_or_default() };
    if entry.get("label").is_none() {
        mode.label.clone_from(&mode.id);
    }
    if mode.sets("jumpSpeed") && !mode.sets("jumpHeight") {
        mode.jump_height = None;
    }
    mode.cost.take_if(|cost| faults.keep(cost.check(table(world), entry.at("cost"))).is_none());
    if index == WALK as usize {
        check_walk(&mode, entry, faults);
        // Or each body and each new mode would echo that fault.
        mode.enabled = true;
        mode.driver = Driver::Controller;
    } else {
        mode.air_accel = if entry.get("airAccel").is_some() { mode.air_accel } else { mode.accel };
        mode.air_drag = if entry.get("airDrag").is_some() { mode.air_drag } else { mode.drag };
    }
    for key in ["enter", "exit"] {
        if let Some(extra) = items(entry, key).get(MAX_TRIGGERS).filter(|_| !faults.is_full()) {
            faults.push(extra.fault(format!("a mode's `{key}` has at most {MAX_TRIGGERS} triggers")));
        }
    }
    mode
}

/// What an added mode has from `walk`.
pub(super) fn heritage(walk: &Mode) -> Value {
    Value::of(walk).without(&[
        "anim",
        "animMove",
        "label",
        "from",
        "notFrom",
        "enter",
        "exit",
        "entrySpeed",
        "exitSpeed",
    ])
}

pub(super) fn check_from<Ids: IntoIterator<Item: AsRef<str>>>(
    entry: &Value,
    is_known: impl Fn(&str) -> bool,
    ids: impl Fn() -> Ids,
    faults: &mut Faults,
) {
    for place in items(entry, "from").iter().chain(items(entry, "notFrom")) {
        if let Some(id) = place.as_str().filter(|id| !is_known(id) && !faults.is_full()) {
            faults.push(place.fault(unknown("mode", id, ids())));
        }
    }
}

/// Every other mode can end in `walk`, so nothing may shut it.
fn check_walk(walk: &Mode, entry: &Value, faults: &mut Faults) {
    let rules = [
        ("enabled", walk.enabled, "`walk` is always enabled"),
        ("driver", walk.driver == Driver::Controller, "the controller always drives `walk`"),
        ("from", walk.from.is_empty(), "`walk` can be entered from every mode"),
        ("notFrom", walk.not_from.is_empty(), "`walk` can be entered from every mode"),
        ("exit", walk.exit.is_empty(), "other modes end in `walk`, so `walk` has no exit"),
        ("duration", walk.duration == 0.0, "other modes end in `walk`, so `walk` has no duration"),
        ("cooldown", walk.cooldown == 0.0, "`walk` can always be entered, so it has no cooldown"),
        ("cost", walk.cost.is_none(), "`walk` can always be entered, so it has no cost"),
    ];
    rules.iter().filter(|(_, holds, _)| !holds).for_each(|(key, _, rule)| faults.push(entry.at(key).fault(rule)));
}

pub(super) fn added_buttons(world: &World, modes: &[Mode], entries: &[Value], faults: &mut Faults) -> Vec<String> {
    let layout = table(world).layout();
    let mut added = world.state::<AddedButtons>().0.clone();
    let declared = &layout.buttons[..layout.buttons.len() - table(world).added_buttons().len()];
    for (mode, entry) in modes.iter().zip(entries) {
        let written = items(entry, "enter").iter().chain(items(entry, "exit"));
        let named = written.filter_map(|place| match place.read() {
            Ok(Trigger::Action(name)) => Some((name, place)),
            _ => None,
        });
        let descent = (mode.enabled && mode.vertical).then(|| ("move_down".to_owned(), entry.at("vertical")));
        let has_sprint = mode.enabled && mode.sets("runSpeed") && mode.run_speed != mode.speed;
        let sprint = has_sprint.then(|| ("sprint".to_owned(), entry.at("runSpeed")));
        for (name, place) in descent.into_iter().chain(sprint).chain(named) {
            if faults.is_full() || declared.contains(&name) || added.contains(&name) {
                continue;
            } else if layout.axes.contains(&name) {
                faults.push(place.fault(format!("`{name}` is an axis, and a trigger needs a button")));
            } else if declared.len() + added.len() == Input::MAX_BUTTONS {
                faults
                    .push(place.fault(format!("`{name}` is one button too many; there can be {}", Input::MAX_BUTTONS)));
            } else {
                added.push(name);
            }
        }
    }
    added
}

fn items<'a>(entry: &'a Value, key: &str) -> &'a [Value] {
    entry.get(key).and_then(Value::as_list).unwrap_or_default()
}
