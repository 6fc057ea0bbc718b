//! From the entries of `movementModes` to a game's [`Modes`].

use std::collections::BTreeSet;
use std::slice;

use lockstride_engine::{Error, Fault, Faults, Input, Name, Renumbering, Setup, Value, World};
use lockstride_schema::unknown;
use serde::{Deserialize, Serialize};

use super::{Driver, Entry, MAX_MODES, Mode, Modes, Trigger, WALK, presets};
use crate::body::{bodies, table, table_mut};
use crate::columns::WANTED;
use crate::{leave, revisit};

const REGISTRY: &str = Modes::REGISTRY;
/// The most in a mode's `enter`, and in its `exit`.
const MAX_TRIGGERS: usize = 64;

/// The buttons that modes have brought. It only grows, so that no button's bit ever changes.
#[derive(Clone, Default, Serialize, Deserialize)]
struct AddedButtons(Vec<String>);

/// Those that the game had when it loaded.
struct FirstButtons(Vec<String>);

/// `configured` is the `modes` of the kit's config.
pub(crate) fn setup(setup: &mut Setup, configured: &Value) {
    setup.resource(Modes::default());
    setup.resource(FirstButtons(Vec::new()));
    setup.state("character.buttons", AddedButtons::default());
    setup.registry(REGISTRY, apply);
    setup.on_register(REGISTRY, update);
    presets::entries().iter().for_each(|preset| setup.entry(REGISTRY, preset));
    if !configured.is_null() && configured.as_object().is_none() {
        setup.report(configured.fault("expected an object with the settings of each mode under its id"));
    }
    for (id, settings) in configured.as_object().unwrap_or_default() {
        match settings.get("id") {
            _ if settings.as_object().is_none() => setup.report(settings.fault("expected an object of settings")),
            _ if id.is_empty() => setup.report(settings.fault("a mode needs an id")),
            Some(other) if other.as_str() != Some(id) => setup.report(other.fault(format!("its id is `{id}` already"))),
            _ => setup.configured_entry(REGISTRY, settings.merged(&Value::object([("id", id.as_str().into())]))),
        }
    }
    setup.on_load(renumber);
    // The same entries may have brought other buttons, or the same in another order.
    setup.on_restore(|world| {
        if table(world).added_buttons() != world.state::<AddedButtons>().0 {
            install(world, world.resource::<Modes>().iter().cloned().collect());
        }
    });
}

/// The game may have gained or lost modes and buttons since the save, and a kit may have declared a button that a mode
/// brought.
fn renumber(world: &mut World, renumbering: &Renumbering) -> Result<(), Error> {
    let AddedButtons(saved) = world.state();
    let needed = table(world).added_buttons();
    let mut added = Vec::new();
    let mut spare_bits = Input::MAX_BUTTONS - table(world).layout().buttons.len();
    // The host may have looked up the first ones, so those keep their bits.
    for name in world.resource::<FirstButtons>().0.iter().chain(saved).chain(needed) {
        let is_spare = spare_bits > 0 && table(world).action(name).is_err();
        if !added.contains(name) && (is_spare || needed.contains(name)) {
            spare_bits -= usize::from(is_spare);
            added.push(name.clone());
        }
    }
    table_mut(world).set_added_buttons(&added)?;
    world.state_mut::<AddedButtons>().0 = added;
    install(world, world.resource::<Modes>().iter().cloned().collect());

    let buttons = renumbering.buttons(table(world));
    let held = bodies(world).held_buttons();
    let (wanted, held) = table_mut(world).query((WANTED, held));
    for (wanted, held) in wanted.iter_mut().zip(held) {
        *held = buttons(*held);
        if let Some(index) = wanted.checked_sub(1) {
            *wanted = renumbering.kept_entry(REGISTRY, index)?.map_or(0, |index| index + 1);
        }
    }
    leave::leave_what_is_lost(world, renumbering)?;
    if let Some(former) = renumbering.former_entries(REGISTRY) {
        let is_off = |entry: &Value| entry.at("enabled").as_bool() == Some(false);
        revisit::modes_changed(world, |index| former[index as usize].is_none_or(is_off));
    }
    Ok(())
}

fn apply(world: &mut World, entries: &[Value]) -> Result<(), Faults> {
    let mut faults = Faults::default();
    if let Some(extra) = entries.get(MAX_MODES) {
        faults.push(too_many(extra));
    }
    let entries = &entries[..entries.len().min(MAX_MODES)];
    let modes = read(entries, &mut faults);
    let buttons = added_buttons(world, &modes, entries, &mut faults);
    if let Err(faults) = faults.or(()) {
        // A load goes on after a fault, and would find echoes of it if there were no modes at all.
        if world.resource::<Modes>().entries.is_empty() {
            install(world, modes);
        }
        return Err(faults);
    }
    if world.resource::<Modes>().entries.is_empty() {
        world.resource_mut::<FirstButtons>().0.clone_from(&buttons);
    }
    if buttons != world.state::<AddedButtons>().0 {
        world.state_mut::<AddedButtons>().0 = buttons;
    }
    modes.iter().for_each(|mode| intern_texts(world, mode));
    let old = install(world, modes);
    leave::leave_disabled_modes(world);
    revisit::modes_changed(world, |index| old.get(index).is_none_or(|mode| !mode.enabled));
    Ok(())
}

fn update(world: &mut World, index: usize, entry: &Value) -> Result<bool, Faults> {
    if index == WALK as usize {
        // The added modes have from it what they leave out.
        return Ok(false);
    } else if index == MAX_MODES {
        return Err(too_many(entry).into());
    }
    let modes = world.resource::<Modes>();
    let mut faults = Faults::default();
    let base = if index < presets::COUNT { Value::of(&Mode::default()) } else { heritage(&modes.entry(WALK).mode) };
    let mode = read_one(index, entry, &base, &mut faults);
    let is_known = |id: &str| id == mode.id || modes.index_of(Name::new(id)).is_some();
    check_from(entry, is_known, || modes.iter().chain([&mode]).map(|mode| &mode.id), &mut faults);
    let buttons = added_buttons(world, slice::from_ref(&mode), slice::from_ref(entry), &mut faults);
    faults.or(())?;

    let index = index as u32;
    let was_enabled = modes.get(index).is_some_and(|old| old.enabled);
    if buttons != world.state::<AddedButtons>().0 {
        table_mut(world).set_added_buttons(&buttons).expect("each was just checked");
        world.state_mut::<AddedButtons>().0 = buttons;
    }
    intern_texts(world, &mode);
    world.with_resource(|world, modes: &mut Modes| modes.set(index, mode, table(world), world.dt()));
    let Entry { mode, enter, .. } = world.resource::<Modes>().entry(index);
    if was_enabled && !mode.enabled {
        leave::leave_disabled_modes(world);
    } else if !was_enabled && mode.enabled && !enter.volumes.is_empty() {
        revisit::modes_changed(world, |other| other == index);
    }
    Ok(true)
}

fn too_many(extra: &Value) -> Fault {
    extra.fault(format!("a game has at most {MAX_MODES} modes"))
}

fn intern_texts(world: &mut World, mode: &Mode) {
    world.intern(&mode.id);
    mode.enter.iter().chain(&mode.exit).for_each(|trigger| _ = world.intern(&String::from(trigger.clone())));
}

/// Returns the modes that were there before.
fn install(world: &mut World, modes: Vec<Mode>) -> Modes {
    let added = world.state::<AddedButtons>().0.clone();
    table_mut(world).set_added_buttons(&added).expect("each was checked when it was added");
    let modes = Modes::new(modes, table(world), world.dt());
    std::mem::replace(world.resource_mut(), modes)
}

fn read(entries: &[Value], faults: &mut Faults) -> Vec<Mode> {
    let mut ids = BTreeSet::new();
    ids.extend(entries.iter().filter_map(|entry| entry.at("id").as_str()));
    let preset = Value::of(&Mode::default());
    let mut walk = Value::default();
    let mut modes = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let mode = read_one(index, entry, if index < presets::COUNT { &preset } else { &walk }, faults);
        if index == WALK as usize {
            walk = heritage(&mode);
        }
        check_from(entry, |id| ids.contains(id), || &ids, faults);
        modes.push(mode);
    }
    modes
}

/// `base` has the values that the entry leaves out.
fn read_one(index: usize, entry: &Value, base: &Value, faults: &mut Faults) -> Mode {
    let id = entry.at("id").as_str().unwrap_or_default().to_owned();
    let mut mode = Mode { id, ..base.merged(entry).read_on(faults).unwrap_or_default() };
    if entry.get("label").is_none() {
        mode.label.clone_from(&mode.id);
    }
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
fn heritage(walk: &Mode) -> Value {
    Value::of(walk).without(&["anim", "animMove", "label", "from", "notFrom", "enter", "exit"])
}

fn check_from<Ids: IntoIterator<Item: AsRef<str>>>(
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
    ];
    rules.iter().filter(|(_, holds, _)| !holds).for_each(|(key, _, rule)| faults.push(entry.at(key).fault(rule)));
}

fn added_buttons(world: &World, modes: &[Mode], entries: &[Value], faults: &mut Faults) -> Vec<String> {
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
        for (name, place) in descent.into_iter().chain(named) {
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
