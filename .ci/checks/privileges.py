"""Usage: privileges.py RUSTDOC_JSON_FOLDER

Fails if a built-in kit uses an item of another of our crates that is hidden, or that the facade does not offer.
"""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from crates import Crate, our_crates
from rust_source import Module, Name, read_crate
from rustdoc import Docs

COPY = Path("target/privileges")


def foreign_paths(module: Module) -> Iterator[Name]:
    """The paths into other crates of ours, in full."""
    for path in {*module.uses, *module.imports.values(), *((*glob, "*") for glob in module.globs)}:
        full = module.imports.get(path[0], path[:1]) + path[1:]
        if full[0].startswith("lockstride_"):
            yield full


def unreachable_uses(kits: list[Crate], docs: Docs) -> Iterator[str]:
    offered = {item for _, item in docs.paths_from("lockstride")}
    public = [entry for crate in docs.files for entry in docs.paths_from(crate)]
    modules = {path for path, item in public if item.kind == "module"}
    reachable = {path for path, item in public if item in offered}
    for kit in kits:
        for module in read_crate(kit.folder / "src/lib.rs").walk():
            for path in foreign_paths(module):
                # The first name that is no module is the item. What follows it is a method or a variant.
                starts = ["::".join(path[:length]) for length in range(1, len(path) + 1)]
                item = next((start for start in starts if start not in modules), None)
                if item and item.removesuffix("::*") not in reachable:
                    yield f"{module.file} uses {item}, which users cannot reach through `lockstride`"


def copy_with_hidden_items_deprecated(crates: list[Crate]) -> None:
    """Only the compiler knows which method a call names, and it reports each use of what is deprecated."""
    shutil.rmtree(COPY, ignore_errors=True)
    for name in subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], text=True).splitlines():
        if (file := Path(name)).is_file():
            (COPY / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, COPY / file)
    for crate in crates:
        for file in (COPY / crate.folder / "src").rglob("*.rs"):
            if "#[doc(hidden)]" in (text := file.read_text()):
                mark = f'#[allow(useless_deprecated)] #[deprecated = "it is hidden by {crate.name}"]'
                file.write_text(text.replace("#[doc(hidden)]", mark))


def hidden_uses(kits: list[Crate]) -> Iterator[str]:
    names = {(COPY / kit.folder / "Cargo.toml").resolve(): kit.name for kit in kits}
    command = ["cargo", "check", "--quiet", "--all-features", "--message-format", "json"]
    command += ["--target-dir", str(Path("target/unoptimised").resolve()), "--config", "profile.dev.opt-level=0"]
    output = subprocess.check_output([*command, *(f"--package={kit.name}" for kit in kits)], cwd=COPY, text=True)
    for report in map(json.loads, output.splitlines()):
        message = report.get("message", {})
        _, _, owner = message.get("message", "").partition("it is hidden by ")
        if owner and names.get(Path(report["manifest_path"]), owner) != owner:
            span = message["spans"][0]
            # What a macro expands to is its own affair.
            if not span["expansion"]:
                yield f"{span['file_name']}:{span['line_start']}: {message['message'].replace('deprecated ', '')}"


if __name__ == "__main__":
    crates = our_crates()
    kits = [crate for crate in crates if crate.folder.is_relative_to("kits")]
    copy_with_hidden_items_deprecated(crates)
    sys.exit("\n".join(sorted({*unreachable_uses(kits, Docs(Path(sys.argv[1]))), *hidden_uses(kits)})) or None)
