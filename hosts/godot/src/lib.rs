//! A GDExtension with one node, `LockstrideHost`, that runs a Lockstride game in Godot 4.
//!
//! It has not been run in the engine. So all that can be tested without one is in `session`, which names no Godot
//! type, and `node` only converts arguments.

mod files;
mod node;
mod session;
mod variant;

#[expect(unsafe_code, reason = "Godot's entry point is a foreign interface")]
mod entry {
    use godot::init::{ExtensionLibrary, gdextension};

    struct Lockstride;

    // SAFETY: the trait asks that code outside Rust keep to Godot's own rules, such as not using an object that has been
    // freed. The node keeps no object but itself, and holds no borrow of itself while a script runs.
    #[gdextension(entry_symbol = lockstride_godot_init)]
    unsafe impl ExtensionLibrary for Lockstride {}
}
