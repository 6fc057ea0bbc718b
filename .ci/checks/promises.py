"""Usage: promises.py LISTING [--release]

Fails if a line of api/released.txt is gone from LISTING, unless the released manual never showed its name, or
an upgrade step of the changelog opens with it. With --release, it makes LISTING and today's manual the released ones.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from listing import subject_of

RELEASED = Path("api/released.txt")
SHOWN = Path("api/shown.txt")


def code_in(markdown: str) -> list[str]:
    return [block or span for block, span in re.findall(r"```(.*?)```|`([^`]+)`", markdown, re.DOTALL)]


def names_in(code: list[str]) -> set[str]:
    """Words, flags, dotted names, and each `Owner::member`."""
    text = "\n".join(code)
    patterns = [r"\w+", r"--[a-z-]+", r"\w+(?:\.\w+)+", r"\b(?=(\w+::\w+))"]
    return {name for pattern in patterns for name in re.findall(pattern, text)}


def path_of(line: str) -> str | None:
    """The path of the Rust item that a line declares, without generic arguments."""
    subject = subject_of(line)
    found = subject and re.match(r"([\w:]+)(?:<[^(]*?>(::\w+))?", line[subject.start() :])
    return found[1].rstrip(":") + (found[2] or "") if found else None


def name_of(line: str) -> str:
    if path := path_of(line):
        return path.rpartition("::")[2]
    sort, *words = line.split()
    if sort == "c":
        return str(re.findall(r"lockstride_\w+|LOCKSTRIDE_\w+|Lockstride\w+(?= \{)", line)[0])
    # Flags have their command first, and columns and actions their kind.
    return words[sort in ("flag", "column", "axis", "button")].partition("@")[0]


def shown_by(manual: list[str], listing: list[str]) -> set[str]:
    """Those of a listing's names that the code in a manual has."""
    names = names_in(manual)
    # Under a heading that gives their start, the manual lists dotted names by their last part.
    openings = {opening[0] for code in manual if (opening := re.match(r"\w+(?=$|\()", code))}
    shown = names & {word for line in listing for word in re.findall(r"\w+", line)}
    for line in listing:
        name = name_of(line)
        # The header is the manual of the C API.
        if name in names or line.startswith("c ") or name.rpartition(".")[2] in openings:
            shown.add(name)
    return shown


def subjects_of(steps: str) -> set[str]:
    """The names that open a bullet, without modules or versions. One that a step only mentions is not excused by it."""
    openings = re.findall(r"(?m)^- ((?:`[^`]+`(?:, | and )?)+)", steps)
    return {re.sub(r"^(?:[a-z_]+::)+|@\d+$", "", name) for opening in openings for name in code_in(opening)}


def breaks(released: list[str], shown: set[str], listing: list[str], changelog: str) -> Iterator[str]:
    steps = re.search(r"(?ms)^## Unreleased$(?:(?!^## ).)*?^### Upgrading$(.*?)(?=^###? |\Z)", changelog)
    upgraded = subjects_of(steps[1]) if steps else set()
    paths = set(map(path_of, listing))
    ours = {name_of(line) for line in [*released, *listing] if re.search(r"\bpub (struct|enum|trait|type) ", line)}

    def blurred(line: str) -> str:
        """A signature still holds when a type in it, which the manual never showed, has been renamed."""
        return re.sub(r"(?<!::)\b[A-Z]\w+", lambda it: "_" if it[0] in ours and it[0] not in shown else it[0], line)

    present = set(map(blurred, listing))
    for line in released:
        name = name_of(line)
        if blurred(line) in present or name not in shown:
            continue
        if member := re.fullmatch(r"(.*::[A-Z]\w*)::\w+", path_of(line) or ""):
            # The members of a type that is gone go with it, and the type's own line answers for them.
            if member[1] in paths and "::".join(member[0].split("::")[-2:]) not in upgraded:
                yield line
        elif name not in upgraded:
            yield line


def manual() -> list[str]:
    pages = [Path("README.md"), *Path("docs").glob("*.md")]
    examples = [file for suffix in ("rs", "json", "jsonl") for file in Path("examples").rglob(f"*.{suffix}")]
    return [code for page in pages for code in code_in(page.read_text())] + [file.read_text() for file in examples]


if __name__ == "__main__":
    listing = Path(sys.argv[1]).read_text().splitlines()
    if "--release" in sys.argv:
        RELEASED.write_text("".join(f"{line}\n" for line in sorted(set(listing))))
        SHOWN.write_text("".join(f"{name}\n" for name in sorted(shown_by(manual(), listing))))
    released = RELEASED.read_text().splitlines()
    if broken := list(breaks(released, set(SHOWN.read_text().split()), listing, Path("CHANGELOG.md").read_text())):
        print("The released manual shows these, which are gone or changed:", *broken, sep="\n  ", file=sys.stderr)
        sys.exit("Bring them back, or open a step under Upgrading in CHANGELOG.md with `name` or `Type::member`.")
