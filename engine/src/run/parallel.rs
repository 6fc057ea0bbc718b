//! Parallel systems: each chunk writes only its own rows and its own outbox, and the outboxes merge in row order.

use std::ops::{Deref, Range};
use std::sync::{Mutex, PoisonError};

use super::cell_write::{self, CellWrite};
use super::loan::{Cutter, Loan, Parts};
use super::scratch::{Outbox, Scratch};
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
        let table = self.world.certain_table(kind);
        let columns = self.world.tables[table].resolve(&query);
        self.run_chunks(table, chunk_rows, &columns, &|parts, chunk| {
            work(Q::slices(&mut parts.iter_mut().map(std::mem::take)), chunk);
        });
    }

    fn run_chunks(&mut self, table: usize, chunk_rows: usize, columns: &[u8], work: &Work) {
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

        let Scratch { workers, outboxes: all_outboxes, lent_buffers, .. } = &mut *self.scratch;
        let mut loan = Loan::new(self.world, table, columns, lent_buffers);
        // These lists are large, so each is filled where it lies. Moving them was most of a small table's cost.
        let mut rest = Parts::new();
        let world = loan.split(&mut rest);
        let mut cutter = Cutter { rest: &mut rest, rows: 0..len, chunk_rows };
        let run = |rows: Range<usize>, parts: &mut [&mut [u8]], outbox: &mut Outbox| {
            let entities = &world.tables[table].entities()[rows.clone()];
            work(parts, &mut Chunk { world, rows, entities, outbox });
        };
        if chunks == 1 {
            run(0..len, cutter.rest, &mut all_outboxes[0]);
        } else if is_shared {
            let queue = Mutex::new((cutter, all_outboxes.iter_mut()));
            workers.share(chunks, &|| {
                let mut parts = Parts::new();
                loop {
                    let mut guard = queue.lock().unwrap_or_else(PoisonError::into_inner);
                    let (cutter, outboxes) = &mut *guard;
                    let Some((rows, outbox)) = cutter.next(&mut parts).zip(outboxes.next()) else { break };
                    drop(guard);
                    run(rows, &mut parts, outbox);
                }
            });
        } else {
            let mut parts = Parts::new();
            while let Some(rows) = cutter.next(&mut parts) {
                run(rows, &mut parts, &mut all_outboxes[0]);
            }
        }
        drop(rest);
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
