//! Finds what has changed in a list since it was last seen.

/// The things of one sort as they were.
pub(crate) struct Watch<T>(Vec<T>);

impl<T> Default for Watch<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: PartialEq> Watch<T> {
    /// Visits each that has come, gone or changed, as it was and as it is. Few should share a `key`.
    pub(crate) fn update<I: Iterator<Item = T>>(
        &mut self,
        list: impl Fn() -> I,
        key: fn(&T) -> u64,
        visit: &mut dyn FnMut(&T),
    ) {
        let mut seen = self.0.iter();
        if list().all(|now| seen.next() == Some(&now)) && seen.next().is_none() {
            return;
        }
        let before = std::mem::replace(&mut self.0, list().collect());
        for (these, those) in [(&before, &self.0), (&self.0, &before)] {
            let mut index: Vec<_> = those.iter().zip(0..).map(|(it, place)| [key(it) as i64, place]).collect();
            index.sort_unstable();
            for it in these {
                let key = key(it) as i64;
                let mut namesakes =
                    index[index.partition_point(|entry| entry[0] < key)..].iter().take_while(|entry| entry[0] == key);
                if !namesakes.any(|entry| those[entry[1] as usize] == *it) {
                    visit(it);
                }
            }
        }
    }
}
