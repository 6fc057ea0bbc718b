use std::mem::replace;
use std::ops::{Index, IndexMut, Range};

use lockstride_schema::{ColumnDecl, KindLayout, Value};
use smallvec::SmallVec;

use super::name_index::{MAX_COLUMNS, NameIndex};
use super::{
    Buffer, Cell, Column, ColumnKey, HANDLE, Lent, MAX_QUERY, PackedColumns, Query, SPAWN, SPAWN_PLACE, Slots,
    check_bytes, encode, numbers,
};
use crate::{Entity, Error, Name, StandardFloats};

/// The most entities of one kind.
pub(crate) const MAX_ROWS: usize = 1 << 25;
/// The most bytes that the tables of one game may hold when full, without their lazy columns.
const MAX_BYTES: u64 = if cfg!(target_pointer_width = "64") { 8 << 30 } else { 1 << 30 };

/// Whether tables with these columns and capacities keep to the limits.
pub(crate) fn check_memory<'a>(tables: impl Iterator<Item = (&'a KindLayout, usize)>) -> Result<(), Error> {
    let mut bytes = 0;
    for (layout, capacity) in tables {
        if capacity > MAX_ROWS {
            return Err(Error::Invalid(format!("a kind holds at most {MAX_ROWS} entities, not {capacity}")));
        }
        let row = Slots::BYTES_EACH
            + layout.columns.iter().filter(|column| !column.lazy).map(ColumnDecl::stride).sum::<usize>();
        bytes += row as u64 * capacity as u64;
    }
    if bytes > MAX_BYTES {
        let cause =
            format!("the tables would take {} MiB when full, and the limit is {}", bytes >> 20, MAX_BYTES >> 20);
        return Err(Error::Invalid(format!("{cause}; lower a `count` or a `capacity`")));
    }
    Ok(())
}

/// The entities of one kind: one contiguous array for each column, aligned to 64 bytes.
///
/// An array stays where it is until [`Game::reserve`](crate::Game::reserve). Despawning moves the last row into the gap.
/// Indexing with a [`Column`] gives its slice, and panics where [`column`](Self::column) gives an error.
pub struct Table {
    pub(crate) layout: KindLayout,
    pub(crate) buffers: Vec<Buffer>,
    /// The column of each axis.
    pub(crate) axes: Vec<usize>,
    /// The buttons that were declared at load. Any others come after them.
    pub(crate) declared_buttons: usize,
    /// The columns that are lazy.
    pub(super) lazy: Vec<usize>,
    /// Those that go with a copy of a row: all but the ones that say which entity it is.
    pub(crate) copied: Vec<usize>,
    names: Box<NameIndex>,
    defaults: Vec<Vec<u8>>,
    len: usize,
}

pub(crate) struct Storage {
    buffers: Vec<Buffer>,
    capacity: usize,
    len: usize,
}

impl Table {
    /// The kind's name.
    pub fn kind(&self) -> &str {
        &self.layout.name
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The capacity, the descriptors of the columns, and the actions.
    pub fn layout(&self) -> &KindLayout {
        &self.layout
    }

    /// Each row's entity.
    pub fn entities(&self) -> &[Entity] {
        bytemuck::cast_slice(self.live(0))
    }

    /// A column, in place.
    ///
    /// # Errors
    /// [`Error::Unknown`] if the table lacks it, and [`Error::Invalid`] if it has another type.
    pub fn column<T: Cell>(&self, column: Column<T>) -> Result<&[T], Error> {
        Ok(bytemuck::cast_slice(self.live(self.typed_index(column.key())?)))
    }

    /// A column's descriptor and its bytes, in place.
    ///
    /// # Errors
    /// [`Error::Unknown`] if the table lacks it.
    pub fn bytes(&self, column: &str) -> Result<(&ColumnDecl, &[u8]), Error> {
        let index = self.index_of(Name::new(column), column)?;
        Ok((&self.layout.columns[index], self.live(index)))
    }

    /// A number that grows whenever a column may have changed, so that a cache of it knows when it is stale. Take the one of
    /// [`HANDLE`] too, which grows when rows come or go.
    ///
    /// It may differ between two games in the same state, so it must change no result.
    ///
    /// # Panics
    /// If the table lacks the column, or a running parallel system writes it.
    pub fn revision<T: Cell>(&self, column: Column<T>) -> u64 {
        self.buffers[self.certain_index(&column.key())].revision
    }

    /// Several columns at once, mutably.
    ///
    /// # Panics
    /// If a column is missing, has another type or is named twice.
    pub fn query<Q: Query>(&mut self, query: Q) -> Q::Slices<'_> {
        let indexes = self.resolve(&query);
        Q::slices(&mut self.parts(&indexes).into_iter())
    }

    fn parts(&mut self, indexes: &[u8]) -> SmallVec<[&mut [u8]; MAX_QUERY]> {
        let mut parts: SmallVec<[&mut [u8]; MAX_QUERY]> = indexes.iter().map(|_| Default::default()).collect();
        for (index, buffer) in self.buffers.iter_mut().enumerate() {
            if let Some(place) = indexes.iter().position(|wanted| usize::from(*wanted) == index) {
                parts[place] = &mut buffer.bytes_mut()[..self.len * self.defaults[index].len()];
            }
        }
        parts
    }

    /// An empty table. Its first column is [`HANDLE`].
    pub(crate) fn new(layout: KindLayout, axes: Vec<usize>) -> Result<Self, Error> {
        debug_assert_eq!(layout.columns[0].name, HANDLE.name());
        let identity = [HANDLE.name(), SPAWN.name(), SPAWN_PLACE.name()];
        let is_copied = |index: &usize| !identity.contains(&layout.columns[*index].name.as_str());
        Ok(Self {
            copied: (0..layout.columns.len()).filter(is_copied).collect(),
            names: NameIndex::new(&layout.columns),
            defaults: layout.columns.iter().map(|column| encode(column, &column.default)).collect::<Result<_, _>>()?,
            buffers: allocate(&layout, layout.capacity)?,
            lazy: (0..layout.columns.len()).filter(|index| layout.columns[*index].lazy).collect(),
            len: 0,
            declared_buttons: layout.buttons.len(),
            layout,
            axes,
        })
    }

    /// Returns the memory that it has left.
    pub(crate) fn grow(&mut self, capacity: usize) -> Result<Storage, Error> {
        let mut buffers = allocate(&self.layout, capacity)?;
        for (buffer, live) in buffers.iter_mut().zip(self.awake_columns()) {
            live.into_iter().for_each(|live| buffer.bytes_mut()[..live.len()].copy_from_slice(live));
        }
        buffers.iter_mut().zip(&self.buffers).for_each(|(new, old)| new.revision = old.revision);
        let buffers = replace(&mut self.buffers, buffers);
        let capacity = replace(&mut self.layout.capacity, capacity);
        Ok(Storage { buffers, capacity, len: self.len })
    }

    /// Undoes a [`grow`](Self::grow), with the rows that it had then.
    pub(crate) fn go_back_to(&mut self, Storage { mut buffers, capacity, len }: Storage) {
        buffers.iter_mut().zip(&self.buffers).for_each(|(old, new)| old.revision = new.revision + 1);
        self.buffers = buffers;
        self.layout.capacity = capacity;
        self.len = len;
    }

    pub(crate) fn default_row(&self, index: usize) -> &[u8] {
        &self.defaults[index]
    }

    pub(crate) fn check_room(&self, needed: usize) -> Result<(), Error> {
        let capacity = self.layout.capacity;
        if needed > capacity { Err(Error::Full { kind: self.kind().into(), needed, capacity }) } else { Ok(()) }
    }

    /// Adds rows of defaults, with no handles yet.
    pub(crate) fn push_defaults(&mut self, count: usize) -> Range<usize> {
        let rows = self.len..self.len + count;
        self.len = rows.end;
        for (buffer, default) in self.buffers.iter_mut().zip(&self.defaults) {
            if default.iter().any(|byte| *byte != 0) {
                fill(buffer, rows.clone(), default);
            }
        }
        rows
    }

    pub(crate) fn fill(&mut self, index: usize, rows: Range<usize>, row: &[u8]) {
        fill(&mut self.buffers[index], rows, row);
    }

    /// Gives a row the defaults of the columns that are [copied](Self::copied).
    pub(crate) fn reset(&mut self, row: usize) {
        for &index in &self.copied {
            let default = &self.defaults[index];
            if self.buffers[index].is_touched || default.iter().any(|byte| *byte != 0) {
                fill(&mut self.buffers[index], row..row + 1, default);
            }
        }
    }

    /// Whether its kind is one of [bodies](crate::Setup::bodies).
    pub(crate) fn has_bodies(&self) -> bool {
        self.names.find(SPAWN.key().name).is_some()
    }

    pub(crate) fn swap_remove(&mut self, row: usize) {
        self.len -= 1;
        for (buffer, default) in self.buffers.iter_mut().zip(&self.defaults).filter(|(it, _)| it.is_touched) {
            let bytes = buffer.bytes_mut();
            let stride = default.len();
            let last = self.len * stride..(self.len + 1) * stride;
            bytes.copy_within(last.clone(), row * stride);
            bytes[last].fill(0);
        }
    }

    pub(crate) fn clear(&mut self) {
        for (buffer, default) in self.buffers.iter_mut().zip(&self.defaults).filter(|(it, _)| it.is_touched) {
            buffer.bytes_mut()[..self.len * default.len()].fill(0);
            buffer.is_touched = false;
        }
        self.len = 0;
    }

    /// Takes `len` rows of each column from the front of `source`. One that is left out there is all zeros.
    pub(crate) fn copy_from(&mut self, len: usize, source: &mut PackedColumns) {
        for (buffer, default) in self.buffers.iter_mut().zip(&self.defaults) {
            let stride = default.len();
            let live = source.take(len * stride).unwrap_or_default();
            if buffer.is_touched || !live.is_empty() {
                let bytes = buffer.bytes_mut();
                bytes[..live.len()].copy_from_slice(live);
                bytes[live.len()..len.max(self.len) * stride].fill(0);
                buffer.is_touched = !live.is_empty();
            }
        }
        self.len = len;
    }

    /// Whether a host may make this write, as far as the table can tell.
    pub(crate) fn check_write(&self, index: usize, first_row: usize, bytes: &[u8]) -> Result<(), Error> {
        let column = &self.layout.columns[index];
        check_bytes(column, bytes)?;
        let end = first_row.saturating_add(bytes.len() / column.stride());
        if end > self.len {
            let name = &column.name;
            let len = self.len;
            return Err(Error::Invalid(format!("`{name}`: the write ends at row {end}, and the table has {len}")));
        }
        Ok(())
    }

    /// The caller has checked the write.
    pub(crate) fn write(&mut self, index: usize, first_row: usize, bytes: &[u8]) {
        let start = first_row * self.stride(index);
        self.live_mut(index)[start..][..bytes.len()].copy_from_slice(bytes);
    }

    pub(crate) fn value(&self, column: &str, row: usize) -> Result<Value, Error> {
        let _floats = StandardFloats::enter();
        let (column, bytes) = self.bytes(column)?;
        Ok(numbers::row_value(column.scalar, &bytes[row * column.stride()..][..column.stride()]))
    }

    /// Some rows of a column of any type, as numbers.
    ///
    /// # Panics
    /// If the table lacks the column, or `numbers` are not as many as those rows hold.
    pub fn read_numbers(&self, column: &str, rows: Range<usize>, numbers: &mut [f64]) {
        let (column, bytes) = self.bytes(column).unwrap_or_else(|error| panic!("{error}"));
        numbers::read_all(column.scalar, &bytes[rows.start * column.stride()..rows.end * column.stride()], numbers);
    }

    /// The reverse of [`read_numbers`](Self::read_numbers), for a system. Each number is cast to the column's type.
    ///
    /// # Panics
    /// As that does, and if the column is [`HANDLE`].
    pub fn write_numbers(&mut self, column: &str, rows: Range<usize>, numbers: &[f64]) {
        assert!(column != HANDLE.name(), "only the engine writes `{column}`");
        let index = self.index_of(Name::new(column), column).unwrap_or_else(|error| panic!("{error}"));
        let scalar = self.layout.columns[index].scalar;
        let stride = self.stride(index);
        numbers::write_all(scalar, numbers, &mut self.live_mut(index)[rows.start * stride..rows.end * stride]);
    }

    pub(crate) fn number(&self, column: Name, row: usize, part: usize) -> Option<f64> {
        let index = self.names.find(column)?;
        let column = &self.layout.columns[index];
        let bytes = self.live(index);
        let bytes = bytes[row * column.stride()..][..column.stride()].chunks_exact(column.scalar.size()).nth(part)?;
        Some(numbers::decode(column.scalar, bytes))
    }

    pub(crate) fn live_columns(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.buffers.len()).map(|index| self.live(index))
    }

    #[inline]
    pub(crate) fn live(&self, index: usize) -> &[u8] {
        &self.buffers[index].bytes()[..self.len * self.stride(index)]
    }

    /// Takes the live rows of a column out, to be written.
    #[inline(always)]
    pub(crate) fn lend(&mut self, index: usize) -> Lent {
        let len = self.len * self.stride(index);
        self.buffers[index].lend(len)
    }

    pub(crate) fn live_mut(&mut self, index: usize) -> &mut [u8] {
        let end = self.len * self.stride(index);
        &mut self.buffers[index].bytes_mut()[..end]
    }

    #[inline]
    pub(crate) fn stride(&self, index: usize) -> usize {
        self.names.stride(index)
    }

    /// The index of each of a query's columns.
    #[inline]
    pub(crate) fn resolve(&self, query: &impl Query) -> SmallVec<[u8; MAX_QUERY]> {
        let mut resolved = Resolved::default();
        query.columns(&mut |key| self.add_to_query(&key, &mut resolved));
        resolved.indexes
    }

    #[inline(never)]
    fn add_to_query(&self, key: &ColumnKey, Resolved { indexes, taken }: &mut Resolved) {
        let index = self.writable_index(key);
        let bit = 1 << (index % 64);
        assert!(taken[index / 64] & bit == 0, "a query names `{}` twice", self.layout.columns[index].name);
        taken[index / 64] |= bit;
        indexes.push(index as u8);
    }

    pub(crate) fn index_of(&self, name: Name, text: &str) -> Result<usize, Error> {
        match self.names.find(name) {
            Some(index) => self.readable(index),
            None => Err(Error::unknown("column", text, self.layout.columns.iter().map(|column| &column.name))),
        }
    }

    pub(crate) fn readable(&self, index: usize) -> Result<usize, Error> {
        if self.buffers[index].is_lent() {
            let name = &self.layout.columns[index].name;
            return Err(Error::Invalid(format!("`{name}` is being written by this parallel system")));
        }
        Ok(index)
    }

    pub(crate) fn typed_index(&self, key: ColumnKey) -> Result<usize, Error> {
        let index = self.index_of(key.name, key.text)?;
        let ColumnDecl { name, scalar, width, .. } = &self.layout.columns[index];
        if (*scalar, *width) != (key.scalar, key.width) {
            return Err(Error::Invalid(format!("`{name}` is {width} x {scalar}, not {} x {}", key.width, key.scalar)));
        }
        Ok(index)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn writable_index(&self, key: &ColumnKey) -> usize {
        let index = self.certain_index(key);
        assert!(index != 0, "only the engine writes `{}`", HANDLE.name());
        index
    }

    #[inline(never)]
    fn certain_bytes_mut(&mut self, key: &ColumnKey) -> &mut [u8] {
        self.live_mut(self.writable_index(key))
    }

    #[inline(never)]
    fn certain_bytes(&self, key: &ColumnKey) -> &[u8] {
        self.live(self.certain_index(key))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn certain_index(&self, key: &ColumnKey) -> usize {
        self.names.guess(key).filter(|index| !self.buffers[*index].is_lent()).unwrap_or_else(|| self.search(key))
    }

    #[cold]
    fn search(&self, key: &ColumnKey) -> usize {
        self.typed_index(*key).unwrap_or_else(|error| panic!("{error}"))
    }
}

#[derive(Default)]
struct Resolved {
    indexes: SmallVec<[u8; MAX_QUERY]>,
    /// A bit for each of those.
    taken: [u64; MAX_COLUMNS / 64],
}

fn allocate(layout: &KindLayout, capacity: usize) -> Result<Vec<Buffer>, Error> {
    let buffers = layout.columns.iter().enumerate().map(|(n, column)| Buffer::zeroed(column.stride() * capacity, n));
    let no_memory =
        || Error::Invalid(format!("there is no memory for {capacity} entities of the kind `{}`", layout.name));
    buffers.collect::<Option<_>>().ok_or_else(no_memory)
}

fn fill(buffer: &mut Buffer, rows: Range<usize>, row: &[u8]) {
    let bytes = &mut buffer.bytes_mut()[rows.start * row.len()..rows.end * row.len()];
    bytes.chunks_exact_mut(row.len()).for_each(|cell| cell.copy_from_slice(row));
}

impl<T: Cell> Index<Column<T>> for Table {
    type Output = [T];

    fn index(&self, column: Column<T>) -> &[T] {
        bytemuck::cast_slice(self.certain_bytes(&column.key()))
    }
}

impl<T: Cell> IndexMut<Column<T>> for Table {
    fn index_mut(&mut self, column: Column<T>) -> &mut [T] {
        bytemuck::cast_slice_mut(self.certain_bytes_mut(&column.key()))
    }
}
