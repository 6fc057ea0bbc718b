//! Links the module against a memory that JavaScript makes, so that each game can have its own limit.

const LINKER_FLAGS: [&str; 4] = [
    "--import-memory",
    // `INITIAL_PAGES` in ../src/memory.ts.
    "--initial-memory=4194304",
    "--max-memory=4294967296",
    // The constants follow the stack, and an address below 1 MiB takes a byte less.
    "-zstack-size=786432",
];

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        LINKER_FLAGS.iter().for_each(|flag| println!("cargo::rustc-link-arg-cdylib={flag}"));
    }
}
