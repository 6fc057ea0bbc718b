//! Which spawn of a patched game file each body with no name goes back to.

use std::collections::BTreeMap;

use super::{Listed, Origin, Renumbering};
use crate::World;
use crate::rows::Source;
use crate::store::SPAWN;

/// The name of the memo with the [`Items`] of a save's game.
pub(super) const MEMO: &str = "engine.listed";

/// The hash and the count of each item of `entities`.
type Items = Vec<(u64, usize)>;

pub(super) fn items(listed: &[Listed]) -> Items {
    listed.iter().map(|item| (item.hash, item.count)).collect()
}

/// Points the bodies of a save at the items that they came from, which a patch may have moved.
pub(super) fn follow(world: &mut World, origin: &Origin, renumbering: &Renumbering) {
    let old: Items = renumbering.memo(MEMO).unwrap_or_default();
    let old_starts = starts(&old);
    let new_starts = pair_up(&old, &items(&origin.listed));
    for table in world.tables.iter_mut().filter(|table| table.has_bodies()) {
        for row in 0..table.len() {
            let body = table.entities()[row];
            let Source::Listed(slot) = Source::of(table[SPAWN][row], body) else { continue };
            if world.names.name(body).is_none() {
                let item = old_starts.partition_point(|start| *start <= slot) - 1;
                let new_slot = new_starts.get(item).copied().flatten().map(|start| start + slot - old_starts[item]);
                table.put(SPAWN, row, new_slot.map_or(Source::Unknown, Source::Listed).to_cell(body));
            }
        }
    }
}

/// The first slot of each item, and then the slot after the last.
fn starts(items: &Items) -> Vec<usize> {
    let ends = items.iter().scan(0_usize, |end, (_, count)| {
        *end = end.saturating_add(*count);
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

/// For each old item, the first slot of the new one that is the same. If the list has kept its length, one that was edited
/// in its place counts too.
fn pair_up(old: &Items, new: &Items) -> Vec<Option<usize>> {
    let mut unclaimed: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
    new.iter().enumerate().rev().for_each(|(index, (hash, _))| unclaimed.entry(*hash).or_default().push(index));
    let same = Vec::from_iter(old.iter().map(|(hash, _)| unclaimed.get_mut(hash)?.pop()));
    let is_edit = |index: &usize| {
        old.len() == new.len() && unclaimed[&new[*index].0].binary_search_by(|it| index.cmp(it)).is_ok()
    };
    let starts = starts(new);
    let paired = same.into_iter().enumerate().map(|(index, same)| (index, same.or(Some(index).filter(is_edit))));
    paired
        .map(|(index, other)| other.filter(|other| new[*other].1 >= old[index].1).map(|other| starts[other]))
        .collect()
}
