//! The manual's links, and its examples that are not doctests.

use std::path::{Path, PathBuf};

/// The fenced blocks of one language in a page.
fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

fn pages() -> Vec<PathBuf> {
    let files = [".", "docs"].into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref())).collect()
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    std::fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

fn has_anchor(page: &Path, anchor: &str) -> bool {
    prose(page).lines().filter(|line| line.starts_with('#')).any(|line| {
        let heading = line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        heading.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).eq(anchor.chars())
    })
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
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        for game in ["json", "jsonc"].iter().flat_map(|language| blocks(&page, language)) {
            let is_whole = game.starts_with(['{', '/']) && game.contains("\"kits\"");
            let needs_more = ["\"file\"", "\"stomp\""].iter().any(|word| game.contains(word));
            if is_whole && (!needs_more || game.contains("\"examples/")) {
                lockstride::loader().load_str(game).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
                games += 1;
            }
        }
    }
    assert!(games >= 3, "{games}");
}

#[test]
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for page in pages() {
        let prose = prose(&page);
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !has_anchor(&target, anchor) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let readme = prose("README.md".as_ref());
    for page in pages().iter().filter(|page| page.starts_with("docs")) {
        assert!(readme.contains(&format!("(docs/{})", page.file_name().unwrap().display())), "{}", page.display());
    }
}
