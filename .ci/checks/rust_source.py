"""Reads a crate's modules from its source, and finds where the names that they use are defined."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

TOKEN = re.compile(
    r"""(?P<skip> //[^\n]* | /\*.*?\*/ | [bc]?r(?P<hashes>\#*)".*?"(?P=hashes) | '(?:\\.[^']*|[^\\'])' | '\w+ )
      | "(?:\\.|[^\\"])*" | \w+ | :: | \.\. | \S""",
    re.DOTALL | re.VERBOSE,
)
CLOSERS = {"(": ")", "[": "]", "{": "}"}
KINDS = {"const", "enum", "fn", "static", "struct", "trait", "type", "union"}

Name = tuple[str, ...]


@dataclass(eq=False)
class Module:
    file: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    items: set[str] = field(default_factory=set)
    imports: dict[str, Name] = field(default_factory=dict)
    globs: list[Name] = field(default_factory=list)
    # The paths in its code and its private imports. Re-exports and unit tests are left out.
    uses: set[Name] = field(default_factory=set)

    def root(self) -> "Module":
        return self.parent.root() if self.parent else self

    def walk(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


def tokens_of(file: Path) -> list[str]:
    return [match[0] for match in TOKEN.finditer(file.read_text()) if not match["skip"]]


def past_group(tokens: list[str], at: int) -> int:
    """The index after the token at `at` or, if that opens a bracket, after the one that closes it."""
    closer = CLOSERS.get(tokens[at])
    at += 1
    while closer and tokens[at] != closer:
        at = past_group(tokens, at)
    return at + bool(closer)


def split_items(tokens: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each item's attributes, as text, and its other tokens."""
    at = 0
    while at < len(tokens):
        start = at
        while at < len(tokens) and tokens[at] == "#":
            at = past_group(tokens, tokens.index("[", at))
        body = at
        while at < len(tokens):
            last = tokens[at]
            at = past_group(tokens, at)
            if last == ";" or (last == "{" and tokens[at : at + 1] != [";"]):
                break
        yield "".join(tokens[start:body]), tokens[body:at]


def use_tree(tokens: list[str], at: int, path: Name = ()) -> Iterator[tuple[str, Name]]:
    """Each name that the `use` tree at `at` binds, with its path. A glob binds `*`."""
    while tokens[at] == "$" or tokens[at] == "::" or tokens[at + 1] == "::":
        path += (tokens[at],) if tokens[at].isidentifier() else ()
        at += 1
    if tokens[at] == "{":
        end = past_group(tokens, at) - 1
        while at < end:
            if tokens[at + 1] != "}":
                yield from use_tree(tokens, at + 1, path)
            at += 1
            while at < end and tokens[at] != ",":
                at = past_group(tokens, at)
    elif tokens[at] == "*":
        yield "*", path
    else:
        path += () if tokens[at] == "self" else (tokens[at],)
        yield tokens[at + 2] if tokens[at + 1] == "as" else path[-1], path


def read_code(module: Module, tokens: list[str], exported: bool) -> None:
    at = 0
    while at < len(tokens):
        start = at
        at += 1
        if tokens[start] == "use" and tokens[at] != "<":
            for name, path in use_tree(tokens, at):
                if name == "*":
                    module.globs.append(path)
                    continue
                if path != (name,):
                    module.imports[name] = path
                if not exported:
                    module.uses.add(path)
            at = tokens.index(";", at)
        elif tokens[start].isidentifier() and tokens[start - 1] not in (".", "::", "fn"):
            while tokens[at : at + 1] == ["::"] and tokens[at + 1].isidentifier():
                at += 2
            # A lone word in lower case that is not called is a variable or a field.
            if at > start + 1 or not tokens[start].islower() or tokens[at : at + 1] in (["("], ["!"]):
                module.uses.add(tuple(tokens[start:at:2]))


def defined_by(item: list[str]) -> set[str]:
    if item[0] == "macro_rules":
        return {item[2]}
    if "!" in item[1:6:2] and item[0] not in KINDS | {"impl"}:
        # What a macro declares: its types, and the constants that it lists as `NAME: Type`.
        triples = zip(item, item[1:], item[2:], strict=False)
        return {name for before, name, after in triples if before in KINDS or (name.isupper() and after == ":")}
    for word, name in pairwise(item):
        if word in ("impl", "use"):
            break
        if word in KINDS and name not in ("fn", "unsafe", "mut"):
            return {name}
    return set()


def read_module(module: Module, tokens: list[str], folder: Path) -> Module:
    for attributes, item in split_items(tokens):
        if not item or re.search(r"#\[cfg\((all\()?test\b", attributes):
            continue
        exported = item[0] == "pub"
        if exported:
            item = item[past_group(item, 1) if item[1] == "(" else 1 :]
        if item[0] == "mod":
            module.children[item[1]] = read_child(module, attributes, item, folder)
            continue
        module.items |= defined_by(item)
        if "#[macro_export]" in attributes and module.parent:
            module.root().children[f"{item[2]}!"] = Module(module.file, module.root(), items={item[2]})
            module.root().globs.append((f"{item[2]}!",))
        read_code(module, item, exported and item[0] == "use")
    return module


def read_child(parent: Module, attributes: str, item: list[str], folder: Path) -> Module:
    name = item[1]
    if item[2] == "{":
        return read_module(Module(parent.file, parent), item[3:-1], folder / name)
    if path := re.search(r'#\[path="(.*?)"', attributes):
        file = parent.file.parent / path[1]
    elif not (file := folder / f"{name}.rs").exists():
        file = folder / name / "mod.rs"
    return read_module(Module(file, parent), tokens_of(file), folder / name)


def read_crate(root: Path) -> Module:
    return read_module(Module(root, None), tokens_of(root), root.parent)


Found = tuple[Module, str | None]


def look_up(module: Module, name: str, as_module: bool, seen: frozenset[Found]) -> Found | None:
    if (module, name) in seen:
        return None
    seen |= {(module, name)}
    if name == "crate":
        return module.root(), None
    if name == "self":
        return module, None
    if name == "super":
        return module.parent or module, None
    child = (module.children[name], None) if name in module.children else None
    if child and as_module:
        return child
    if name in module.items:
        return module, name
    if name in module.imports:
        path = module.imports[name]
        return resolve(module, path, as_module, seen - {(module, name)} if child and path[0] == name else seen)
    if child:
        return child
    for glob in module.globs:
        source = resolve(module, glob, True, seen)
        if source and not source[1] and (found := look_up(source[0], name, as_module, seen)):
            return found
    return None


def resolve(module: Module, path: Name, as_module: bool = False, seen: frozenset[Found] = frozenset()) -> Found | None:
    """The module that defines what `path` names, and the item's name, or no name for a module. None if it is foreign."""
    found = look_up(module, path[0], as_module or len(path) > 1, seen)
    if found and not found[1] and len(path) > 1:
        return resolve(found[0], path[1:], as_module, seen)
    return found
