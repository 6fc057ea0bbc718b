//! Links the module against a shared memory that JavaScript makes.
//!
//! Growing an ordinary memory empties every typed array over it, and growing a shared one does not. Only one thread ever
//! runs in it, so the standard library needs no atomics, and the linker is told not to ask for them.

const LINKER_FLAGS: [&str; 5] = [
    "--import-memory",
    "--shared-memory",
    "--no-check-features",
    // `INITIAL_PAGES` in ../src/instance.ts.
    "--initial-memory=4194304",
    "--max-memory=4294967296",
];

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        LINKER_FLAGS.iter().for_each(|flag| println!("cargo::rustc-link-arg-cdylib={flag}"));
    }
}
