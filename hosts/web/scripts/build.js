// Builds the package into dist/. Each argument adds the module of another entry point: 2d or loaders.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { shrink } from "./shrink.js";

const WEB = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = join(WEB, "../../target/cross");
// Panic messages hold the paths of sources, which would tell of the machine that built the module.
const HIDDEN = [join(WEB, "../.."), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
// Strength reduction makes loops larger, and the browser's compiler does it again.
const RUSTFLAGS = [
  "-Ctarget-feature=+simd128",
  "-Cllvm-args=-disable-lsr",
  ...HIDDEN.map((folder) => `--remap-path-prefix=${folder}=`),
];

function run(command, args, env = {}) {
  execFileSync(command, args, { cwd: WEB, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
}

function buildModule(name, features) {
  const where = ["--manifest-path", "wasm/Cargo.toml", "--target", TARGET, "--target-dir", TARGET_DIR];
  run("cargo", ["build", "--release", "--locked", ...where, ...features], {
    CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f"),
  });
  const module = shrink(readFileSync(join(TARGET_DIR, TARGET, "release/lockstride_wasm.wasm")));
  writeFileSync(join(WEB, "dist", name), module);
  console.error(`dist/${name}: ${Math.round(gzipSync(module).length / 1000)} kB gzipped`);
}

rmSync(join(WEB, "dist"), { recursive: true, force: true });
// The comments go into the declarations alone.
for (const flags of [["--emitDeclarationOnly"], ["--removeComments", "--declaration", "false"]]) {
  run(process.execPath, ["node_modules/typescript/bin/tsc", ...flags]);
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(WEB, "../..", licence), join(WEB, "dist", licence));
}
buildModule("lockstride.wasm", []);
if (process.argv.includes("2d")) buildModule("lockstride-2d.wasm", ["--no-default-features"]);
if (process.argv.includes("loaders")) buildModule("lockstride-loaders.wasm", ["--features", "loaders"]);
