//! Tile collision and the platformer kit of Lockstride.
