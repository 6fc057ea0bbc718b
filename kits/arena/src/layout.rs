//! Rooms on a grid, for a map screen.

use std::collections::BTreeSet;

type Cell = [i32; 2];

/// Each group of joined rooms grows from its first, and the groups stand side by side with a column between them.
pub(crate) fn cells(links: &[Vec<(usize, u32)>]) -> Vec<Cell> {
    let mut cells = vec![[0; 2]; links.len()];
    let mut is_placed = vec![false; links.len()];
    let mut left = 0;
    for first in 0..links.len() {
        if std::mem::replace(&mut is_placed[first], true) {
            continue;
        }
        let mut group = vec![first];
        let mut taken = BTreeSet::new();
        let mut done = 0;
        taken.insert([0; 2]);
        while let Some(&room) = group.get(done) {
            let mut places = outward(cells[room]);
            for &(next, _) in &links[room] {
                if !std::mem::replace(&mut is_placed[next], true) {
                    cells[next] = places.find(|cell| taken.insert(*cell)).unwrap_or_default();
                    group.push(next);
                }
            }
            done += 1;
        }
        let least = [0, 1].map(|axis| taken.iter().map(|cell| cell[axis]).min().unwrap_or(0));
        group.iter().for_each(|&room| cells[room] = [cells[room][0] - least[0] + left, cells[room][1] - least[1]]);
        left = group.iter().map(|&room| cells[room][0]).max().unwrap_or(left) + 2;
    }
    cells
}

/// All other cells, by the steps that they are away.
fn outward([x, y]: Cell) -> impl Iterator<Item = Cell> {
    (1..).flat_map(move |steps: i32| {
        let quarter = (0..steps).map(move |across| (steps - across, across));
        quarter.flat_map(move |(a, b)| [[x + a, y + b], [x - b, y + a], [x - a, y - b], [x + b, y - a]])
    })
}
