//! The manual's examples that are not doctests.

/// The fenced blocks of one language in a page.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn assert_quotes(page: &str, language: &str, source: &str) {
    let mut lines = blocks(page, language).flat_map(str::lines).peekable();
    assert!(lines.peek().is_some(), "the page has no {language}");
    lines.for_each(|line| assert!(source.contains(line.trim()), "the example lacks: {line}"));
}

#[test]
fn the_first_game_is_the_one_that_is_tested() {
    let page = include_str!("../docs/first-game.md");
    assert_quotes(page, "rust", include_str!("../examples/stomp/main.rs"));
    let files =
        [include_str!("../examples/stomp/stomp.game.json"), include_str!("../examples/stomp/generous.mod.json")];
    assert_eq!(blocks(page, "json").collect::<Vec<_>>(), files);
}

#[test]
fn the_guide_to_kits_quotes_its_examples() {
    let examples = concat!(include_str!("../examples/stamina_kit.rs"), include_str!("../examples/wall_run.rs"));
    assert_quotes(include_str!("../docs/writing-a-kit.md"), "rust", examples);
}

#[test]
fn every_whole_game_in_the_manual_loads() {
    let mut games = 0;
    for entry in std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path()) {
        let page = std::fs::read_to_string(&entry).unwrap_or_default();
        for game in ["json", "jsonc"].iter().flat_map(|language| blocks(&page, language)) {
            let needs_more = ["\"file\"", ".obj", ".glb", "\"stomp\""].iter().any(|word| game.contains(word));
            if game.starts_with('{') && game.contains("\"kits\"") && !needs_more {
                lockstride::loader().load_str(game).unwrap_or_else(|error| panic!("{}: {error}", entry.display()));
                games += 1;
            }
        }
    }
    assert!(games >= 3, "{games}");
}
