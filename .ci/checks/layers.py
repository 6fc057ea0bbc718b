"""Fails if a crate depends on one that is not above it in the layout of docs/architecture.md."""

import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from crates import Crate, our_crates

# A crate is in the first layer that fits its folder, and may use only earlier layers.
LAYERS = [
    "floats",
    "schema",
    "engine",
    "levels",
    "kits/spatial",
    "kits/physics/*",
    "kits/modes",
    "kits/platformer",
    "kits/character",
    "kits/traversal",
    "kits/navigation",
    "kits/sensors",
    "kits/arena",
    "search",
    "adapters/*",
    ".",
    "hosts/support",
    "hosts/*",
    "examples/*",
    "tests/scenes",
    "tests/*",
    "benches/*",
    "fuzz",
    "api/lister",
]
# Nor does the first of each pair know the second.
APART = [
    ("levels", "engine"),
    ("levels", "schema"),
    ("kits/modes", "kits/physics/*"),
    ("kits/platformer", "kits/physics/3d"),
    ("kits/character", "kits/physics/2d"),
    ("kits/character", "kits/platformer"),
]


def faults(crates: list[Crate]) -> Iterator[str]:
    layers: dict[Path, int] = {}
    for crate in crates:
        if fitting := [index for index, pattern in enumerate(LAYERS) if fnmatch(str(crate.folder), pattern)]:
            layers[crate.folder] = fitting[0]
        else:
            yield f"{crate.folder} has no place in LAYERS, in .ci/checks/layers.py"
    for crate in crates:
        for needed in sorted(crate.needs & layers.keys()) if crate.folder in layers else []:
            are_apart = any(crate.folder == Path(user) and fnmatch(str(needed), used) for user, used in APART)
            if are_apart or layers[needed] >= layers[crate.folder]:
                yield f"{crate.name} may not depend on {needed}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(our_crates())) or None)
