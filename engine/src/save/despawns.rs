//! Which of the game file's `entities` were despawned in a saved game, and which it has never known.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use lockstride_schema::Value;

use super::notes::{Notes, list};
use super::{Contents, Listed, Origin};
use crate::Entity;
use crate::snapshot::fold_in;

/// The most items that are looked at in search of the list that a save was made with.
const SEARCHED_ITEMS: usize = 1 << 22;

/// The descriptions of the named entities that were not despawned in play. Those whose names a loaded save lacks are new.
pub(super) fn not_despawned<'a>(
    origin: &'a Origin,
    saved: &Contents,
    despawned: Option<&[String]>,
    notes: &mut Notes,
) -> Vec<&'a Value> {
    let mut gone = BTreeSet::new();
    match despawned {
        Some(names) => gone.extend(names.iter().map(String::as_str)),
        None => gone.extend(infer_despawned(origin, saved, notes)),
    }
    let kept = origin.listed.iter().filter(|item| item.name().is_some_and(|name| !gone.contains(name)));
    kept.filter_map(|item| item.named.as_ref()).collect()
}

/// A save with no [`Provenance`](super::contents::Provenance) does not list what was despawned. But the items took the
/// first handles in order, so a missing name whose handle is used up was most likely there, and the save's hash of its
/// `entities` confirms a guess if the patch has only added to them.
fn infer_despawned<'a>(origin: &'a Origin, saved: &Contents, notes: &mut Notes) -> Vec<&'a str> {
    let mut alive = BTreeMap::new();
    alive.extend(saved.names.iter().map(|(entity, name)| (name.as_str(), *entity)));
    if origin.identity.entities == saved.identity.entities {
        return origin.listed.iter().filter_map(Listed::name).filter(|name| !alive.contains_key(name)).collect();
    }
    let items = Vec::from_iter(origin.listed.iter().map(|item| (item, item.name().map(|it| (it, alive.get(it))))));
    let is_used_up = saved.handles.first_entities_gone();
    let guess = |added: Range<usize>| {
        let mut despawned = Vec::new();
        let mut hash = 0;
        let mut slot = 0;
        for (_, (item, name)) in items.iter().enumerate().filter(|(index, _)| !added.contains(index)) {
            match *name {
                Some((_, Some(entity))) if Entity::generation(*entity) == 1 => slot = entity.index() as usize,
                Some(_) if is_used_up.get(slot) != Some(&true) => continue,
                Some((name, None)) => despawned.push(name),
                _ => {}
            }
            hash = fold_in(hash, item.hash);
            slot += item.count;
        }
        (despawned, hash)
    };

    let (likeliest, _) = guess(0..0);
    if likeliest.is_empty() && !is_used_up.contains(&true) {
        return likeliest;
    }
    let count = items.len();
    let appended = (0..=count).rev().map(|start| start..count);
    let inserted = (1..count).flat_map(|length| (0..count - length).map(move |start| start..start + length));
    let mut guesses = appended.chain(inserted).take(1 + SEARCHED_ITEMS / (count + 1)).map(guess);
    if let Some((despawned, _)) = guesses.find(|(_, hash)| *hash == saved.identity.entities) {
        return despawned;
    }
    let mut gone = BTreeSet::<&str>::new();
    gone.extend(&likeliest);
    let missing = origin.listed.iter().filter_map(Listed::name).filter(|name| !alive.contains_key(name));
    let new = Vec::from_iter(missing.filter(|name| !gone.contains(name)));
    for (names, verdict) in [(&likeliest, "despawned in play"), (&new, "added to the game since")] {
        if !names.is_empty() {
            notes.0.push(format!("it does not list its despawns; going by its handles, {verdict}: {}", list(names)));
        }
    }
    likeliest
}
