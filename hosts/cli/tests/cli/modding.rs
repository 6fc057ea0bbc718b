//! The examples of the modding guide. A block that starts with a comment naming a file is written to that file, and
//! each `console` block is run.

use serde_json::json;

use crate::support::*;

const GUIDE: &str = include_str!("../../../../docs/modding.md");
const MODS: [(&str, &str); 4] = [
    ("jetpack.json", include_str!("../../../../examples/mods/jetpack.json")),
    ("fuelled_jetpack.json", include_str!("../../../../examples/mods/fuelled_jetpack.json")),
    ("dash.json", include_str!("../../../../examples/mods/dash.json")),
    ("double_jump.json", include_str!("../../../../examples/mods/double_jump.json")),
];

#[test]
fn every_command_of_the_guide_prints_what_it_shows() {
    let mut folder = Folder::new(&json!({}));
    let mut commands = 0;
    for block in GUIDE.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("jsonc", text) => folder = folder.with(text.lines().next().unwrap().strip_prefix("// ").unwrap(), text),
            ("console", text) => {
                for transcript in text.split("$ lockstride ").skip(1) {
                    check(&folder, transcript);
                    commands += 1;
                }
            }
            (language, _) => assert_eq!(language, "rust", "no test runs this block:\n{block}"),
        }
    }
    assert!(commands >= 21, "only {commands} commands were found");
}

#[test]
fn the_guide_shows_the_mods_that_are_shipped() {
    for (name, text) in MODS {
        assert!(GUIDE.contains(&format!("// {name}\n{text}```")), "the guide's {name} is not the shipped one");
    }
}

/// A line of `...` stands for any lines.
fn check(folder: &Folder, transcript: &str) {
    let (args, shown) = transcript.split_once('\n').unwrap();
    let (out, err) = texts(folder.command(args).output().unwrap(), if shown.contains("error: ") { 2 } else { 0 });
    let printed = err + &out;
    let mut at = 0;
    for (index, part) in shown.split("...\n").enumerate() {
        let found = printed[at..].find(part).filter(|skipped| index > 0 || *skipped == 0);
        at += found.unwrap_or_else(|| panic!("`{args}` should print:\n{shown}but printed:\n{printed}")) + part.len();
    }
    assert!(shown.ends_with("...\n") || at == printed.len(), "`{args}` printed more:\n{printed}");
}
