//! Prints the public items in a file of rustdoc JSON, one a line.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let json = std::env::args_os().nth(1).ok_or("name a file of rustdoc JSON")?;
    // Blanket impls are other crates' promises. Auto traits are ours: a type that stops being `Send` is a break.
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?;
    let is_unstable = |item: &String| {
        ["Freeze", "StructuralPartialEq", "UnsafeUnpin"].iter().any(|it| item.contains(&format!("::{it} for ")))
    };
    api.items().map(ToString::to_string).filter(|item| !is_unstable(item)).for_each(|item| println!("{item}"));
    Ok(())
}
