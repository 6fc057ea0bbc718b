"""Usage: listing.py RUSTDOC_JSON_FOLDER LISTER C_HEADER

Prints the Rust API by the paths that users write, so that no move between modules or crates shows, and then the C API.
"""

import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from rustdoc import Docs, Item

# The crates that a user's program depends on.
ROOTS = ["lockstride", "lockstride_bevy", "lockstride_cli"]
PATH = re.compile(r"\b[a-z]\w*(?:::\w+)+")


def subject_of(line: str) -> re.Match[str] | None:
    """The path of what a line declares, or of the type that an `impl` is for."""
    ours = [path for path in PATH.finditer(line) if path[0].startswith("lockstride")]
    later = [path for path in ours if line.startswith("impl") and " for " in line[: path.start()]]
    return next(iter(later or ours), None)


def without_modules(text: str) -> str:
    return re.sub(r"\b(?:[a-z]\w*::)+", "", text)


def rust_lines(docs: Docs, lister: str) -> Iterator[str]:
    user_paths: dict[Item, set[str]] = defaultdict(set)
    for root in ROOTS:
        for path, item in docs.paths_from(root):
            user_paths[item].add(path)
    # The lister names an item by its path in its own crate, or by where it is defined.
    known: dict[str, set[str]] = defaultdict(set)
    for crate in docs.files:
        for path, item in docs.paths_from(crate):
            if item.kind != "module":
                known[path] |= user_paths[item]
                known[item.path] |= user_paths[item]

    for item, paths in user_paths.items():
        yield from (f"pub mod {path}" for path in paths if item.kind == "module" and "::" in path)
    for file in docs.files.values():
        for line in subprocess.check_output([lister, file], text=True).splitlines():
            if line.startswith(("pub mod ", "pub use ")) or not (subject := subject_of(line)):
                continue
            owner = subject[0]
            while owner and owner not in known:
                owner = owner.rpartition("::")[0]
            before = without_modules(line[: subject.start()])
            after = subject[0].removeprefix(owner) + without_modules(line[subject.end() :])
            yield from (before + path + after for path in known.get(owner, []))


def c_lines(header: str) -> Iterator[str]:
    """Its functions, structs and constants."""
    code = " ".join(re.sub(r"//.*|/\*(?s:.*?)\*/", "", header).split())
    declaration = r"\w+ \*?lockstride_\w+\(.*?\)(?=;)|struct \w+ \{.*?\}|LOCKSTRIDE_\w+ = \w+"
    return (f"c {found}" for found in re.findall(declaration, code))


if __name__ == "__main__":
    folder, lister, header = sys.argv[1:]
    print(*sorted({*rust_lines(Docs(Path(folder)), lister), *c_lines(Path(header).read_text())}), sep="\n")
