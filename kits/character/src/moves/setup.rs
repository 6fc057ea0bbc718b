use lockstride_engine::{Name, Phase, Setup, Value};
use lockstride_modes::Modes;

use super::set::{MAX_MOVES, Moves};
use super::{Move, decide, facing, patch, state};
use crate::character::KIND;
use crate::view;

/// Gives characters the columns of [`state`], unless they have them. [`add`] does so too, so that a game without moves
/// pays nothing for them.
pub fn setup(setup: &mut Setup) {
    if setup.world().try_resource::<Moves>().is_some() {
        return;
    }
    setup.resource(Moves::default());
    setup.columns(KIND, state::columns());
    setup.system("character.start_moves", Phase::Decide, decide::run).after("character.decide").in_rehearsals();
    setup.system("character.face", Phase::React, facing::run).after(view::SYSTEM);
    setup.on_patch(|world, _| patch::find_slots(world));
}

/// Adds a move and its mode to a game with characters. The calling kit owns the mode. A mode has one move at most, and a
/// game has 63.
pub fn add(setup: &mut Setup, rules: impl Move) {
    add_boxed(setup, Box::new(rules));
}

fn add_boxed(setup: &mut Setup, rules: Box<dyn Move>) {
    self::setup(setup);
    let spec = rules.spec();
    let mode = Name::new(&spec.id);
    let moves = setup.world().resource::<Moves>();
    if moves.iter().any(|other| other.mode == mode) {
        return setup.report(setup.place().fault(format!("the mode `{}` has a move already", spec.id)));
    } else if moves.iter().len() == MAX_MOVES {
        return setup
            .report(setup.place().fault(format!("`{}` is one move too many; there can be {MAX_MOVES}", spec.id)));
    }

    setup.entry(Modes::REGISTRY, &Value::object(spec.values.iter().cloned()));
    spec.cue.iter().for_each(|reason| _ = setup.intern(reason));
    let kit = setup.intern(setup.kit_id());
    rules.setup(setup);
    setup.resource_mut::<Moves>().push(kit, spec, rules);
}
