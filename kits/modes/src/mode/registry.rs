//! From the entries of `movementModes` to a game's [`Modes`].

use std::slice;

use lockstride_engine::{Error, Fault, Faults, Input, Name, Renumbering, Setup, Value, World};

use super::entries::{AddedButtons, Base, added_buttons, check_from, heritage, read, read_one};
use super::{Entry, MAX_MODES, Mode, Modes, WALK, presets};
use crate::body::{bodies, table, table_mut};
use crate::columns::{MODE, WANTED};
use crate::{costs, leave, revisit};

const REGISTRY: &str = Modes::REGISTRY;

/// Those that the game had when it loaded.
struct FirstButtons(Vec<String>);

/// `configured` is the `modes` of the kit's config.
pub(crate) fn setup(setup: &mut Setup, walk: &Mode, configured: &Value) {
    setup.resource(Base(Value::of(walk)));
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
    setup.on_rows(bodies(setup.world()).name(), |world, rows| {
        let modes = world.resource::<Modes>();
        let current = table(world).if_awake(MODE);
        if rows.iter().filter_map(|row| current.get(*row)).any(|mode| !modes.entry(*mode).mode.enabled) {
            leave::leave_disabled_modes(world);
        }
    });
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
    let rows = table_mut(world);
    rows[held].iter_mut().for_each(|held| *held = buttons(*held));
    for wanted in &mut rows[WANTED] {
        if let Some(index) = wanted.checked_sub(1) {
            *wanted = renumbering.kept_entry(REGISTRY, index)?.map_or(0, |index| index + 1);
        }
    }
    rows.let_sleep(held);
    rows.let_sleep(WANTED);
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
    let modes = read(world, entries, &mut faults);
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
    let base = if index < presets::COUNT { &world.resource::<Base>().0 } else { &heritage(&modes.entry(WALK).mode) };
    let mode = read_one(world, index, entry, base, &mut faults);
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
    costs::note_modes_changed(world);
    bodies(world).note_modes_changed(world);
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
    let old = std::mem::replace(world.resource_mut(), modes);
    costs::note_modes_changed(world);
    bodies(world).note_modes_changed(world);
    old
}
