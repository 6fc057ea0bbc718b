use std::sync::{Arc, OnceLock};

/// The text of one file, with the name that faults call it by. Clones share the text.
#[derive(Clone, Debug)]
pub struct Source(Arc<Named>);

#[derive(Debug)]
struct Named {
    name: String,
    text: String,
    /// Where each line after the first starts. Few loads need it.
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// The size of the largest game file, mod or script.
    pub const MAX_BYTES: usize = 64 << 20;

    pub(crate) fn of_text(name: String, text: String) -> Self {
        Self(Arc::new(Named { name, text, line_starts: OnceLock::new() }))
    }

    /// The file's name or path.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.0.text
    }

    /// The line and column of a byte offset, both counted from 1.
    pub(crate) fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let offset = self.text().floor_char_boundary(offset);
        let earlier = self.line_starts_up_to(offset);
        let line_start = earlier.last().map_or(0, |start| *start as usize);
        (earlier.len() + 1, self.text()[line_start..offset].chars().count() + 1)
    }

    /// The line alone, whose cost does not grow with its length.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.line_starts_up_to(offset).len() + 1
    }

    fn line_starts_up_to(&self, offset: usize) -> &[u32] {
        let starts = self.0.line_starts.get_or_init(|| line_starts(self.text()));
        &starts[..starts.partition_point(|start| *start as usize <= offset)]
    }
}

fn line_starts(text: &str) -> Vec<u32> {
    let ends = text.match_indices(['\n', '\r']).filter(|(end, _)| !text[*end..].starts_with("\r\n"));
    ends.map(|(end, _)| end as u32 + 1).collect()
}
