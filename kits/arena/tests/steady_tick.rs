//! A steady tick allocates nothing, even when a snapshot is taken of each. It counts with the global allocator.

use std::alloc::System;

use lockstride_arena::ArenaKit;
use lockstride_engine::{Loader, Source};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    for name in ["asteroids", "court", "fortress"] {
        let text = std::fs::read(format!("{}/../../examples/{name}.game.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let mut game = Loader::new().kit(ArenaKit).load_sources(&Source::new(name, text).unwrap(), &[]).unwrap();
        // The event logs grow once, to fit the largest tick. Two of them take turns, hence the odd count.
        let mut snapshot = game.snapshot();
        for _ in 0..2 {
            (0..601).for_each(|_| game.step());
            game.restore(&snapshot).unwrap();
        }
        let region = Region::new(ALLOCATOR);
        for _ in 0..600 {
            game.step();
            game.snapshot_into(&mut snapshot);
        }
        assert_eq!(region.change().allocations + region.change().reallocations, 0, "in {name}");
    }
}
