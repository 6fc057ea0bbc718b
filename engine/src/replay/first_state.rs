//! Playback begins from a recorded state, so it would never show that a game's `entities` or `seed` have changed.

use crate::Game;
use crate::save::Contents;
use crate::store::state_digest;

/// Whether a recording began as its game had loaded, and this game has loaded otherwise.
pub(super) fn starts_otherwise(game: &Game, start: &Contents) -> bool {
    let now = &game.origin.identity;
    let then = &start.identity;
    let has_other_entities = now.entities != then.entities;
    if now.files == then.files || start.tick != 0 || !game.is_untouched() {
        return false;
    }
    // Registries and other releases shape the first state too, and playing shows whether that matters.
    let differs = match start.provenance().ok().flatten() {
        Some(provenance) if !provenance.is_untouched => false,
        Some(_) if has_other_entities => !has_columns_of(game, start) || !has_states_of(game, start),
        Some(_) => now.simulation_version == then.simulation_version && !has_columns_of(game, start),
        None => has_other_entities && seems_untouched(game, start) && !has_columns_of(game, start),
    };
    differs || game.seed != start.seed
}

/// For a recording of the first release, which does not say: it shows no sign of a spawn, an input or a call.
fn seems_untouched(game: &Game, start: &Contents) -> bool {
    let mut inputs =
        start.tables.iter().flat_map(|table| &table.columns).filter(|column| column.name.starts_with("input."));
    start.handles.len() <= game.slots.len()
        && !start.handles.first_entities_gone().contains(&true)
        && start.pending.is_empty()
        && start.registries.iter().flat_map(|registry| &registry.entries).all(|entry| entry.changed.is_empty())
        && inputs.all(|column| column.bytes.iter().all(|byte| *byte == 0))
}

/// Columns that index a registry are left out, since its entries may have moved.
fn has_columns_of(game: &Game, start: &Contents) -> bool {
    let names = start.names.iter().map(|(entity, name)| (*entity, name.as_str()));
    game.named().eq(names)
        && game.tables.iter().all(|table| {
            let Some(saved) = start.table(table.kind()) else { return table.is_empty() };
            let mut columns = table.layout().columns.iter().zip(table.live_columns());
            columns.all(|(column, bytes)| {
                !column.indexes.is_empty() || saved.column(&column.name).is_none_or(|saved| saved.bytes == bytes)
            })
        })
}

fn has_states_of(game: &Game, start: &Contents) -> bool {
    start.kit_states().all(|(name, bytes)| game.states.digest(name).is_none_or(|it| it == state_digest(name, bytes)))
}
