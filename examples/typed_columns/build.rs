//! Writes a typed constant for each column of `game.json`.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=game.json");
    let game = lockstride::loader().load("game.json").map_err(|faults| faults.to_string())?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("columns.rs"), game.layout().to_rust())?)
}
