//! The optional passes that some sorts of body call for. A sort that no body has costs nothing.

use lockstride_spatial::lanes::IS_DOWNLOADED;
use lockstride_spatial::marks::marked;

use crate::box_solver::settings::Settings;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Needs {
    /// Whether any [suits vectors](Settings::suits_vectors), and whether any does not.
    pub(super) has_suited: bool,
    pub(super) has_unsuited: bool,
    pub(super) has_swept: bool,
    /// The most that a stride among shapes can touch.
    pub(super) columns: usize,
}

impl Needs {
    /// Of the sorts with some indexes, which are not read if there is one sort. An index past the last is the first.
    pub(super) fn of(sorts: &[Settings], indexes: &[u8], has_shapes: bool, dt: f64) -> Self {
        let mut needs = Self::default();
        let may_cost = || has_shapes || sorts.iter().any(|sort| sort.is_swept || !sort.suits_vectors());
        if IS_DOWNLOADED || sorts.len() == 1 || !may_cost() {
            sorts.iter().for_each(|sort| needs.add(sort, dt));
            return needs;
        }
        let mut is_used = [false; 256];
        indexes.iter().for_each(|index| is_used[usize::from(*index)] = true);
        for (marks, first) in is_used.as_chunks().0.iter().zip((0..).step_by(64)) {
            marked(marks).for_each(|place| needs.add(sorts.get(first + place).unwrap_or(&sorts[0]), dt));
        }
        needs
    }

    fn add(&mut self, sort: &Settings, dt: f64) {
        if sort.suits_vectors() {
            self.has_suited = true;
            self.has_swept |= sort.is_swept;
            self.columns = self.columns.max(sort.heightfield(dt).most_columns);
        } else {
            self.has_unsuited = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_sorts_in_use_count() {
        let mut sorts = [0.7, 0.5, 4.0, 9.0].map(|width| Settings::new([width, 1.0], 45.0));
        sorts[2].is_swept = true;
        let needs = |indexes: &[u8]| Needs::of(&sorts, indexes, true, 0.01);
        let least = Needs { has_suited: true, has_unsuited: false, has_swept: false, columns: 2 };
        assert_eq!(needs(&[1, 0, 1]), least);
        assert_eq!(needs(&[200, 3]), Needs { has_unsuited: true, ..least });
        assert_eq!(needs(&[1, 2]), Needs { has_swept: true, columns: 5, ..least });
    }
}
