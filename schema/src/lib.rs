//! What a Lockstride game is, as data: game files, mods, columns and code generation.
