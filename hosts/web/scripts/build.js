// Builds the package into dist/. Each argument adds the module of another entry point: 2d or loaders.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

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
const WASM_OPT = [
  "-Oz",
  // Rust puts the stack first, so its far end is all that lies there.
  "--low-memory-unused",
  // The copies of a generic function compress far better while they stay whole and side by side.
  "--one-caller-inline-max-function-size=16",
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

function run(command, args, env = {}) {
  execFileSync(command, args, { cwd: WEB, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
}

function buildModule(name, features) {
  const where = ["--manifest-path", "wasm/Cargo.toml", "--target", TARGET, "--target-dir", TARGET_DIR];
  run("cargo", ["build", "--release", "--locked", ...where, ...features], {
    CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f"),
  });
  const built = join(TARGET_DIR, TARGET, "release/lockstride_wasm.wasm");
  const module = join(WEB, "dist", name);
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", built, ...WASM_OPT, "--output", module]);
  console.error(`dist/${name}: ${Math.round(gzipSync(readFileSync(module)).length / 1000)} kB gzipped`);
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
