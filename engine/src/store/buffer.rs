use std::ops::Range;

/// A cache line, and the widest vector.
const ALIGN: usize = 64;

/// The bytes of one column: aligned, zeroed, and never moved.
pub(crate) struct Buffer {
    /// Zeroed words, because the system hands those out untouched: spare capacity costs no memory until it is used.
    words: Box<[u64]>,
    start: usize,
    /// False only while it is known to be all zeros.
    pub(crate) is_touched: bool,
    /// How often it has been borrowed mutably.
    pub(crate) revision: u64,
}

/// The bytes of a [`Buffer`], away from its table.
pub(crate) struct Lent {
    words: Box<[u64]>,
    live: Range<usize>,
}

impl Lent {
    #[inline]
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[self.live.clone()]
    }
}

impl Buffer {
    /// `None` if the system has no such memory.
    ///
    /// Large allocations all start at the same place in a page, so a loop over many columns would evict its own cache
    /// lines. Each `stagger` starts elsewhere.
    pub(crate) fn zeroed(bytes: usize, stagger: usize) -> Option<Self> {
        let shift = stagger * 5 % 64 * ALIGN;
        let words: Box<[u64]> = bytemuck::try_zeroed_slice_box(bytes.checked_add(shift + ALIGN)?.div_ceil(8)).ok()?;
        let start = words.as_ptr().addr().wrapping_neg() % ALIGN + shift;
        Some(Self { words, start, is_touched: false, revision: 0 })
    }

    /// Takes the bytes out, so that the first `len` can be written.
    #[inline]
    pub(crate) fn lend(&mut self, len: usize) -> Lent {
        self.is_touched = true;
        self.revision += 1;
        Lent { words: std::mem::take(&mut self.words), live: self.start..self.start + len }
    }

    #[inline]
    pub(crate) fn take_back(&mut self, lent: Lent) {
        self.words = lent.words;
    }

    #[inline]
    pub(crate) fn is_lent(&self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[self.start..]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        self.is_touched = true;
        self.revision += 1;
        &mut bytemuck::cast_slice_mut(&mut self.words)[self.start..]
    }
}
