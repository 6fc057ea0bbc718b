//! Which rows of the game's table hold which episodes.

use std::ops::Range;

use lockstride_engine::{Entity, Game, Table};

/// Some episodes in a row, whose players are in a row of the game's table too. Long ones are copied and scored in
/// vectors.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The first of each.
    pub(super) episode: usize,
    pub(super) row: usize,
    pub(super) len: usize,
}

impl Span {
    pub(super) fn one(episode: usize, row: usize) -> Self {
        Self { episode, row, len: 1 }
    }

    pub(super) fn episodes(self) -> Range<usize> {
        self.episode..self.episode + self.len
    }

    pub(super) fn rows(self) -> Range<usize> {
        self.row..self.row + self.len
    }
}

/// The players of the cohort that is in the game.
pub(super) struct Cast<'a> {
    pub(super) game: &'a Game,
    pub(super) table: &'a Table,
    pub(super) first_row: usize,
    pub(super) members: &'a [usize],
}

impl Cast<'_> {
    /// Appends the spans of some of the episodes.
    pub(super) fn add_spans(&self, spans: &mut Vec<Span>, is_wanted: impl Fn(usize) -> bool) {
        let mut place = 0;
        while let Some(&episode) = self.members.get(place) {
            let in_step = self.members[place..].iter().zip(episode..);
            let len = in_step.take_while(|(member, next)| *member == next && is_wanted(*next)).count();
            if len > 0 {
                spans.push(Span { episode, row: self.first_row + place, len });
            }
            place += len.max(1);
        }
    }

    /// That of an entity, if it is a player.
    pub(super) fn span(&self, entity: Entity) -> Option<Span> {
        let (_, row) = self.game.locate(entity).ok().filter(|(table, _)| std::ptr::eq(*table, self.table))?;
        Some(Span::one(*self.members.get(row.checked_sub(self.first_row)?)?, row))
    }
}
