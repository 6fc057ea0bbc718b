use super::record::{Record, Shape, from_words};
use crate::Entity;

/// Records of any types, end to end. Each is a header, an entity and the payload.
#[derive(Clone, Default)]
pub(crate) struct Log {
    words: Vec<u64>,
    len: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) header: u64,
    pub(crate) entity: Entity,
    pub(crate) payload: &'a [u64],
}

/// Room for one record of the usual size.
const USUAL_WORDS: usize = 4;

impl Log {
    #[inline]
    pub(crate) fn push<R: Record>(&mut self, entity: Entity, record: &R) {
        self.words.extend_from_slice(&[const { Shape::of::<R>().header }, entity.to_bits()]);
        record.put(&mut |word| self.words.push(word));
        self.len += 1;
    }

    pub(crate) fn push_words(&mut self, Entry { header, entity, payload }: Entry) {
        self.words.extend([header, entity.to_bits()].iter().chain(payload));
        self.len += 1;
    }

    /// Moves the records of `other` to the end.
    pub(crate) fn append(&mut self, other: &mut Self) {
        self.words.append(&mut other.words);
        self.len += std::mem::take(&mut other.len);
    }

    /// Makes room for so many records in all, so that a busy tick later on need not allocate.
    pub(crate) fn reserve(&mut self, records: usize) {
        self.words.reserve((records * USUAL_WORDS).saturating_sub(self.words.len()));
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
        self.len = other.len;
    }

    pub(crate) fn clear(&mut self) {
        self.truncate((0, 0));
    }

    pub(crate) fn end(&self) -> (usize, usize) {
        (self.words.len(), self.len)
    }

    /// Drops what came after an [`end`](Self::end).
    pub(crate) fn truncate(&mut self, (words, len): (usize, usize)) {
        self.words.truncate(words);
        self.len = len;
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
        let mut rest = &self.words[..];
        std::iter::from_fn(move || {
            let (&[header, entity], tail) = rest.split_first_chunk()?;
            let payload;
            (payload, rest) = tail.split_at_checked(usize::from(header as u8))?;
            Some(Entry { header, entity: Entity::from_bits(entity), payload })
        })
    }
}

impl Entry<'_> {
    pub(crate) fn get<R: Record>(&self) -> Option<R> {
        (self.header == const { Shape::of::<R>().header }).then(|| from_words(self.payload))
    }
}
