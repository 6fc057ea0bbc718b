"""Finds the paths by which users reach our items, from rustdoc's JSON. It leaves out what is private or hidden."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple


class Item(NamedTuple):
    # Where it is defined, which may be in a private module.
    path: str
    kind: str


class Docs:
    def __init__(self, folder: Path) -> None:
        self.files = {file.stem: file for file in sorted(folder.glob("lockstride*.json"))}
        self.members: dict[Item, list[tuple[str, Item]]] = {}
        for file in self.files.values():
            crate = json.loads(file.read_text())
            for entry in crate["index"].values():
                if "module" in entry["inner"] and (module := item_of(crate, entry["id"])):
                    self.members[module] = list(members_of(crate, entry["inner"]["module"]["items"]))

    def paths_from(self, crate: str) -> Iterator[tuple[str, Item]]:
        """Every public path that starts at a crate, with what it names. A module that a glob takes in has one too."""
        return self.walk(crate, Item(crate, "module"))

    def walk(self, path: str, item: Item) -> Iterator[tuple[str, Item]]:
        yield path, item
        for name, member in self.members.get(item, []):
            yield from self.walk(path if name == "*" else f"{path}::{name}", member)


def item_of(crate: Any, key: int | None) -> Item | None:
    found = crate["paths"].get(str(key))
    return Item("::".join(found["path"]), found["kind"]) if found else None


def members_of(crate: Any, keys: list[int]) -> Iterator[tuple[str, Item]]:
    for key in keys:
        entry = crate["index"][str(key)]
        use = entry["inner"].get("use")
        if item := item_of(crate, (use or entry)["id"]):
            yield "*" if use and use["is_glob"] else (use or entry)["name"], item
