"""Each check fails on what it is there to find."""

from pathlib import Path

import pytest

import cycles
import layers
import privileges
import promises
from crates import Crate
from rustdoc import Docs, Item


def write(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("leaf", "is_cycle"),
    [
        ("pub struct Leaf;", False),
        ("use crate::Root; pub struct Leaf(Root);", True),
        ("use crate::{other::{self}}; pub struct Leaf(other::Other);", True),
        ("pub struct Leaf(crate::Renamed);", True),
        ("use super::*; pub struct Leaf(Renamed);", True),
        ('use super::*; pub struct Leaf; /* Root */ const NAME: &str = "Root";', False),
        ("pub struct Leaf; #[cfg(test)] mod tests { use crate::Root; }", False),
    ],
)
def test_a_cycle_is_found_by_any_way_of_naming(tmp_path: Path, leaf: str, is_cycle: bool) -> None:
    root = "mod leaf; mod other; pub use other::Other as Renamed; pub struct Root(Renamed);"
    write(tmp_path, {"lib.rs": root, "other/mod.rs": "pub struct Other(super::leaf::Leaf);", "leaf.rs": leaf})
    assert cycles.report(tmp_path / "lib.rs") == is_cycle


@pytest.mark.parametrize(
    ("user", "used", "is_allowed"),
    [
        ("kits/character", "kits/modes", True),
        ("kits/modes", "kits/character", False),
        ("kits/modes", "kits/physics/3d", False),
        ("kits/physics/3d", "kits/physics/2d", False),
        (".", "adapters/hecs", True),
        (".", "hosts/support", False),
        ("kits/unheard_of", "engine", False),
    ],
)
def test_crates_depend_only_up_the_layout(user: str, used: str, is_allowed: bool) -> None:
    crates = [Crate(user, Path(user), frozenset([Path(used)])), Crate(used, Path(used), frozenset())]
    assert (list(layers.faults(crates)) == []) == is_allowed


def test_a_kit_may_use_only_what_the_facade_offers(tmp_path: Path) -> None:
    docs = Docs(tmp_path)
    docs.files = dict.fromkeys(["lockstride", "lockstride_base"], tmp_path)
    offered = ("Offered", Item("lockstride_base::Offered", "struct"))
    withheld = ("Withheld", Item("lockstride_base::Withheld", "struct"))
    docs.members = {Item("lockstride", "module"): [offered], Item("lockstride_base", "module"): [offered, withheld]}
    write(tmp_path, {"src/lib.rs": "use lockstride_base as base; fn f() { base::Offered::new(base::Withheld); }"})
    [fault] = privileges.unreachable_uses([Crate("kit", tmp_path, frozenset())], docs)
    assert "lockstride_base::Withheld" in fault


RELEASED = [
    "pub struct lockstride::Game",
    "pub fn lockstride::Game::step(&mut self) -> Inner",
    "pub fn lockstride::Game::unseen(&self)",
    "pub struct lockstride::Inner<'a>",
    "pub fn lockstride::Inner<'_>::step(&self)",
    "column craft arena.radius@1 1 x f64 write",
    "flag run --ticks <N>",
]
SHOWN = promises.shown_by(["Game", "game.step()", "radius", "run --ticks 9"], RELEASED)


@pytest.mark.parametrize(
    ("old", "new", "step"),
    [
        ("Game::step", "Game::advance", "Game::step"),
        ("&mut self", "self", "Game::step"),
        ("lockstride::Game", "lockstride::game::Game", "Game"),
        ("f64 write", "f64 read", "arena.radius@1"),
        ("--ticks", "--steps", "--ticks"),
    ],
)
def test_a_change_to_what_the_manual_showed_needs_its_upgrade_step(old: str, new: str, step: str) -> None:
    listing = [line.replace(old, new) for line in RELEASED]
    for changelog, passes in [
        (f"## Unreleased\n### Upgrading\n- `{step}`\n", True),
        (f"## Unreleased\n### Upgrading\n### Added\n- `{step}`\n", False),
        (f"## Unreleased\n## 0.1.0\n### Upgrading\n- `{step}`\n", False),
        (f"## Unreleased\n### Upgrading\n- `{step}::other` has changed, so use `{step}`.\n", False),
    ]:
        assert (list(promises.breaks(RELEASED, SHOWN, listing, changelog)) == []) == passes


@pytest.mark.parametrize("name", ["unseen", "Inner"])
def test_what_the_manual_never_showed_changes_freely(name: str) -> None:
    listing = [line.replace(name, "Other") for line in RELEASED]
    assert list(promises.breaks(RELEASED, SHOWN, listing, "")) == []
