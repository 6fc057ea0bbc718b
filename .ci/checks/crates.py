"""Our crates, as Cargo describes them. Run it to print their folders."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Crate:
    name: str
    folder: Path
    # The folders of those of our crates that it needs, but for its tests.
    needs: frozenset[Path]


def relative(path: str) -> Path:
    return Path(path).relative_to(Path.cwd())


def our_crates() -> list[Crate]:
    """Those of the workspace, and those outside it."""
    crates: dict[Path, Crate] = {}
    for manifest in subprocess.check_output(["git", "ls-files", "*Cargo.toml"], text=True).splitlines():
        if Path(manifest).parent in crates:
            continue
        command = ["cargo", "metadata", "--no-deps", "--format-version", "1", "--manifest-path", manifest]
        for package in json.loads(subprocess.check_output(command))["packages"]:
            folder = relative(package["manifest_path"]).parent
            needs = (relative(it["path"]) for it in package["dependencies"] if "path" in it and it["kind"] != "dev")
            crates[folder] = Crate(package["name"], folder, frozenset(needs))
    return list(crates.values())


if __name__ == "__main__":
    print(*(crate.folder for crate in our_crates()), sep="\n")
