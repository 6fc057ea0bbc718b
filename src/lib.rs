//! Lockstride.
