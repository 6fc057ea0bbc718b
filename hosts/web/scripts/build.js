// Builds the package into dist/. Each argument adds the module of another entry point: 2d or loaders.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const WEB = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = join(WEB, "../../target/cross");

function run(command, args, env = {}) {
  execFileSync(command, args, { cwd: WEB, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
}

function buildModule(name, features) {
  const where = ["--manifest-path", "wasm/Cargo.toml", "--target", TARGET, "--target-dir", TARGET_DIR];
  run("cargo", ["build", "--release", "--locked", ...where, ...features], {
    CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: "-C target-feature=+simd128",
  });
  const file = join(WEB, "dist", name);
  copyFileSync(join(TARGET_DIR, TARGET, "release/lockstride_wasm.wasm"), file);
  console.error(`dist/${name}: ${Math.round(gzipSync(readFileSync(file)).length / 1000)} kB gzipped`);
}

rmSync(join(WEB, "dist"), { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc"]);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(WEB, "../..", licence), join(WEB, "dist", licence));
}
buildModule("lockstride.wasm", []);
if (process.argv.includes("2d")) buildModule("lockstride-2d.wasm", ["--no-default-features"]);
if (process.argv.includes("loaders")) buildModule("lockstride-loaders.wasm", ["--features", "loaders"]);
