//! Parallel systems: each chunk writes only its own rows and its own outbox, and the outboxes merge in row order.

use std::ops::{Deref, Range};
use std::sync::{Mutex, PoisonError};

use smallvec::SmallVec;

use super::cell_write::{self, CellWrite};
use super::scratch::Outbox;
use crate::store::{Buffer, MAX_QUERY};
use crate::{Cell, Column, Context, Entity, Query, Record, World};

/// Some rows of a parallel system. It dereferences to the frozen [`World`], less the columns being written.
pub struct Chunk<'a> {
    world: &'a World,
    rows: Range<usize>,
    entities: &'a [Entity],
    outbox: &'a mut Outbox,
}

impl<'a> Chunk<'a> {
    /// The world, for as long as the chunk runs. Unlike dereferencing, it leaves the chunk free to emit.
    pub fn world(&self) -> &'a World {
        self.world
    }

    /// Its rows in the table, to read columns that are not in the query.
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// The entity of each of its rows.
    pub fn entities(&self) -> &'a [Entity] {
        self.entities
    }

    /// Sends an event. It gets its place in the order when the chunks are merged.
    #[inline]
    pub fn emit<E: Record>(&mut self, entity: Entity, event: E) {
        self.outbox.events.push(entity, &event);
    }

    /// Leaves a request that needs the whole world, such as a hook's question or a spawn, for
    /// [`Context::each_deferred`].
    #[inline]
    pub fn defer<R: Record>(&mut self, entity: Entity, request: R) {
        self.outbox.deferred.push(entity, &request);
    }

    /// Writes a cell of at most 8 bytes once all the chunks have run, in row order. Until then, reads give the old value.
    /// It suits a column that few rows change, or that the query cannot name.
    ///
    /// # Panics
    /// If the entity is gone, or the column is missing, has another type, is in the query or is [`HANDLE`](crate::HANDLE).
    pub fn set<T: Cell>(&mut self, entity: Entity, column: Column<T>, value: T) {
        assert!(column.name() != crate::HANDLE.name(), "an entity's handle cannot be written");
        self.world.get(entity, column).unwrap_or_else(|error| panic!("{error}"));
        self.outbox.deferred.push(entity, &CellWrite::new(column, value));
        self.outbox.has_writes = true;
    }
}

impl Deref for Chunk<'_> {
    type Target = World;

    fn deref(&self) -> &World {
        self.world
    }
}

impl Context<'_> {
    /// Runs `work` over a table in chunks of `chunk_rows`, on all the game's threads. A table of one chunk runs inline.
    ///
    /// The chunks' bounds do not depend on the threads, and their events are merged in row order, so neither does the
    /// result. A chunk should take 10 to 100 microseconds.
    ///
    /// # Panics
    /// If there is no such kind, or a column is missing, has another type or is named twice.
    pub fn parallel<Q: Query>(
        &mut self,
        kind: &str,
        chunk_rows: usize,
        query: Q,
        work: impl Fn(Q::Slices<'_>, &mut Chunk) + Sync,
    ) {
        let table = self.world.table_index(kind).unwrap_or_else(|error| panic!("{error}"));
        let columns = self.world.tables[table].resolve(&query);
        self.run_chunks(table, chunk_rows, &columns, &|parts, chunk| {
            work(Q::slices(&mut parts.iter_mut().map(std::mem::take)), chunk);
        });
    }

    fn run_chunks(&mut self, table: usize, chunk_rows: usize, columns: &[usize], work: &Work) {
        let len = self.world.tables[table].len();
        let chunk_rows = chunk_rows.max(1);
        let chunks = len.div_ceil(chunk_rows);
        self.scratch.deferred.clear();
        if chunks == 0 {
            return;
        }
        let is_shared = chunks > 1 && self.scratch.workers.threads() > 1;
        let outboxes = if is_shared { chunks } else { 1 };
        self.make_room(outboxes, len);

        let mut loan = Loan::new(self.world, table, columns);
        let (world, mut rest) = loan.split(len, chunk_rows);
        let run = |(rows, mut parts): Job, outbox: &mut Outbox| {
            let entities = &world.tables[table].entities()[rows.clone()];
            work(&mut parts, &mut Chunk { world, rows, entities, outbox });
        };
        if is_shared {
            let jobs = Mutex::new(rest.zip(&mut self.scratch.outboxes));
            let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
            self.scratch.workers.share(chunks, &|| std::iter::from_fn(next).for_each(|(job, outbox)| run(job, outbox)));
        } else {
            rest.by_ref().for_each(|job| run(job, &mut self.scratch.outboxes[0]));
            drop(rest);
        }
        drop(loan);

        for outbox in &mut self.scratch.outboxes[..outboxes] {
            if std::mem::take(&mut outbox.has_writes) {
                cell_write::apply(self.world, &outbox.deferred);
            }
            self.world.bus.pending.append(&mut outbox.events);
            self.scratch.deferred.append(&mut outbox.deferred);
        }
    }

    /// Handles the requests of one type that the last [`parallel`](Self::parallel) run deferred, in row order.
    pub fn each_deferred<R: Record>(&mut self, mut handle: impl FnMut(&mut Self, Entity, R)) {
        let deferred = std::mem::take(&mut self.scratch.deferred);
        for entry in deferred.iter() {
            if let Some(request) = entry.get() {
                handle(self, entry.entity, request);
            }
        }
        self.scratch.deferred = deferred;
    }

    /// Room for a record from every row. It is address space more than memory, since most of it is never touched.
    fn make_room(&mut self, outboxes: usize, rows: usize) {
        if self.scratch.outboxes.len() < outboxes {
            self.scratch.outboxes.resize_with(outboxes, Outbox::default);
        }
        for outbox in &mut self.scratch.outboxes[..outboxes] {
            outbox.events.reserve(rows.div_ceil(outboxes));
            outbox.deferred.reserve(rows.div_ceil(outboxes));
        }
        self.world.bus.pending.reserve(rows);
        self.scratch.deferred.reserve(rows);
    }
}

type Work<'a> = dyn Fn(&mut [&mut [u8]], &mut Chunk) + Sync + 'a;

/// Some rows, and their bytes in each column of a query.
type Job<'a> = (Range<usize>, SmallVec<[&'a mut [u8]; MAX_QUERY]>);

/// Columns taken out of their table, so that they can be written while the rest of the world is shared. They go back
/// when it is dropped, even if a system panics.
struct Loan<'w> {
    world: &'w mut World,
    table: usize,
    buffers: SmallVec<[(usize, Buffer); MAX_QUERY]>,
}

impl<'w> Loan<'w> {
    fn new(world: &'w mut World, table: usize, columns: &[usize]) -> Self {
        let lender = &mut world.tables[table];
        let buffers = columns.iter().map(|&index| (index, std::mem::take(&mut lender.buffers[index]))).collect();
        Self { world, table, buffers }
    }

    fn split(&mut self, len: usize, chunk_rows: usize) -> (&World, impl Iterator<Item = Job<'_>> + Send) {
        let table = &self.world.tables[self.table];
        let mut rest: SmallVec<[_; MAX_QUERY]> =
            self.buffers.iter_mut().map(|(index, buffer)| (table.stride(*index), buffer.bytes_mut())).collect();
        let jobs = (0..len).step_by(chunk_rows).map(move |start| {
            let rows = start..len.min(start.saturating_add(chunk_rows));
            let parts = rest.iter_mut().filter_map(|(stride, bytes)| bytes.split_off_mut(..rows.len() * *stride));
            (rows.clone(), parts.collect())
        });
        (self.world, jobs)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        for (index, buffer) in self.buffers.drain(..) {
            self.world.tables[self.table].buffers[index] = buffer;
        }
    }
}
