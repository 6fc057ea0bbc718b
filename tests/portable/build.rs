//! Lists the files in `scenes`, so that all of them are built in, for targets with no disk.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scenes");
    let mut entries = Vec::new();
    for file in fs::read_dir("scenes")? {
        let file = file?;
        entries.push(format!("({:?}, include_bytes!({:?}))", file.file_name(), file.path().canonicalize()?));
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("files.rs"), format!("&[{}]", entries.join(", ")))
}
