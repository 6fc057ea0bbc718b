#!/usr/bin/env python3
"""Usage: cycles.py CRATE_FOLDER...

Fails if the files of a crate use each other in a circle. A file uses the one that defines an item which it imports or
names, whatever re-exports lie between. Unit tests and calls of methods do not count.
"""

import sys
from collections import defaultdict, deque
from pathlib import Path

from rust_source import read_crate, resolve

Graph = dict[Path, dict[Path, set[str]]]


def graph_of(root: Path) -> Graph:
    graph: Graph = defaultdict(lambda: defaultdict(set))
    for module in read_crate(root).walk():
        for path in module.uses:
            source, item = resolve(module, path) or (module, None)
            if item and source.file != module.file:
                graph[module.file][source.file].add(item)
    return graph


def shortest_cycle(graph: Graph, start: Path) -> list[Path]:
    paths = deque([[start]])
    seen = set()
    while paths:
        path = paths.popleft()
        for file in sorted(graph[path[-1]]):
            if file == start:
                return path
            if file not in seen:
                seen.add(file)
                paths.append([*path, file])
    return []


def report(root: Path) -> bool:
    """Prints the shortest cycle through each file that is on one."""
    graph = graph_of(root)
    cycles = {frozenset(cycle): cycle for file in sorted(graph) if (cycle := shortest_cycle(graph, file))}
    for cycle in cycles.values():
        print("cycle:")
        for user, used in zip(cycle, [*cycle[1:], cycle[0]], strict=True):
            print(f"  {user} uses {used}: {', '.join(sorted(graph[user][used]))}")
    return bool(cycles)


if __name__ == "__main__":
    status = 0
    for folder in map(Path, sys.argv[1:]):
        roots = [root for name in ("src/lib.rs", "src/main.rs", "tests/*/main.rs") for root in folder.glob(name)]
        if not roots:
            sys.exit(f"{folder} has no src/lib.rs or src/main.rs")
        status |= sum(map(report, roots)) > 0
    sys.exit(status)
