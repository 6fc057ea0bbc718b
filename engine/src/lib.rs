//! The world, schedule, event bus, hooks and snapshots of Lockstride.
