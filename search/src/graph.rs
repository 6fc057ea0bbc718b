//! The states that a pass has found, and how each leads to others.

use crate::controls::Control;
use crate::key_map::KeyMap;

/// The number of a state. The first is the start.
pub(crate) type Id = u32;

#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub(crate) parent: Id,
    /// The input that led here from there.
    pub(crate) control: Control,
}

#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Node>,
    pub(crate) by_key: KeyMap,
    /// The first state that was played into a goal, and with which input.
    pub(crate) finish: Option<(Id, Control)>,
    /// Only a map needs these.
    pub(crate) links: Option<Links>,
}

#[derive(Default)]
pub(crate) struct Links {
    /// From a state to one that it leads to.
    pub(crate) edges: Vec<[Id; 2]>,
    /// The states that lead into a goal.
    pub(crate) winners: Vec<Id>,
    /// The states in which the player stands or can stay, and its positions.
    pub(crate) rests: Vec<(Id, [f64; 3])>,
}

impl Graph {
    /// The inputs from the start into a goal.
    pub(crate) fn way_to_goal(&self) -> Option<Vec<Control>> {
        let (last, control) = self.finish?;
        let ids = std::iter::successors(Some(last), |id| Some(self.nodes[*id as usize].parent));
        let mut way = Vec::from_iter(ids.take_while(|id| *id != 0).map(|id| self.nodes[id as usize].control));
        way.reverse();
        way.push(control);
        Some(way)
    }

    /// But for its map, and with the room that [`leads_to`](Self::leads_to) will need.
    pub(crate) fn bytes(&self) -> usize {
        let links = self.links.as_ref().map_or(0, |links| {
            size_of_val(&links.edges[..]) + size_of_val(&links.winners[..]) + size_of_val(&links.rests[..])
        });
        self.nodes.len() * (size_of::<Node>() + size_of::<Id>() + 1) + links
    }

    /// For each state, whether it leads to any of some others. It sorts the edges.
    pub(crate) fn leads_to(count: usize, edges: &mut [[Id; 2]], mut stack: Vec<Id>) -> Vec<bool> {
        edges.sort_unstable_by_key(|[_, to]| *to);
        let mut leads = vec![false; count];
        stack.iter().for_each(|id| leads[*id as usize] = true);
        while let Some(id) = stack.pop() {
            let first = edges.partition_point(|[_, to]| *to < id);
            for [from, _] in edges[first..].iter().take_while(|[_, to]| *to == id) {
                if !std::mem::replace(&mut leads[*from as usize], true) {
                    stack.push(*from);
                }
            }
        }
        leads
    }
}
