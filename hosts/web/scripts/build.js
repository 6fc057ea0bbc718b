// Builds the package into dist/. Each argument adds the module of another entry point: 2d or loaders.
// With `quick`, those two are left at five times the size, which saves minutes.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import ts from "typescript";

import { withAddressesSpeltOut } from "./addresses.js";
import { withoutFloatTable } from "./float-table.js";
import { namedInOrder } from "./function-order.js";
import { withLocalsRenumbered } from "./local-numbers.js";
import { packed } from "./pack.js";
import { withoutColumns } from "./panic-places.js";
import { withCopiesShared } from "./shared-copies.js";
import { withFramesRounded } from "./stack-frames.js";

const WEB = join(import.meta.dirname, "..");
const TARGET = "wasm32-unknown-unknown";
const TARGET_DIR = join(WEB, "../../target/cross");
// Panic messages hold the paths of sources, which would tell of the machine that built the module.
const HIDDEN = [join(WEB, "../.."), process.env.CARGO_HOME ?? join(homedir(), ".cargo")];
// Strength reduction makes loops larger, and the browser's compiler does it again.
const RUSTFLAGS = [
  "-Ctarget-feature=+simd128",
  "-Cllvm-args=-disable-lsr",
  // At "s" LLVM would still inline all that is marked `#[inline]` as eagerly as it does for speed.
  "-Cllvm-args=-inlinehint-threshold=50",
  // All else, and all on the way to an error, is inlined as sparingly as at "z".
  "-Cllvm-args=-inline-threshold=5",
  "-Cllvm-args=-inline-cold-callsite-threshold=0",
  ...HIDDEN.map((folder) => `--remap-path-prefix=${folder}=`),
  // The names then show which copies of a generic function take the room.
  "-Csymbol-mangling-version=v0",
];
// Link-time optimisation would merge every function that has one caller into it. Those with a large stack frame gain
// little by that, and compress far better while they stay whole. If the module jumps by 50 kB, this limit has kept the
// constant error of `read_tiles` from its caller, and `to_map_with` is linked though nothing reaches it.
const LINK_FLAGS = ["-Cllvm-args=-inline-max-stacksize=48"];
const OPTIMISE = [
  "-Oz",
  // Control flow that is laid out anew takes fewer bytes, once the next two rounds have tidied it.
  "--flatten",
  "--rereloop",
  "-Oz",
  "-Oz",
  // Rust puts the stack first, so its far end is all that lies there.
  "--low-memory-unused",
  // Each game gets a new memory.
  "--zero-filled-memory",
  // The copies of a generic function compress far better while they stay whole.
  "--one-caller-inline-max-function-size=16",
  // These remove repeats that gzip holds in fewer bytes than what takes their place.
  "--skip-pass=merge-similar-functions",
  "--skip-pass=local-cse",
  // Alignments are only hints, and cost fewer bytes when they are all the same.
  "--dealign",
  "--strip-debug",
];
const REORDER = [
  "--reorder-functions-by-name",
  // Without these it writes the same code less tightly.
  "--optimize-level=2",
  "--shrink-level=2",
  "--strip-debug",
  "--strip-producers",
  "--strip-target-features",
];

function run(command, args, env = {}) {
  execFileSync(command, args, { cwd: WEB, env: { ...process.env, ...env }, stdio: ["ignore", 2, 2] });
}

function wasmOpt(input, flags, output) {
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", input, ...flags, "--output", output]);
}

function buildModule(name, features, shrinks = !process.argv.includes("quick")) {
  const where = ["--manifest-path", "wasm/Cargo.toml", "--target", TARGET, "--target-dir", TARGET_DIR];
  run("cargo", ["rustc", "--release", "--locked", ...where, ...features, "--", ...LINK_FLAGS], {
    CARGO_ENCODED_RUSTFLAGS: RUSTFLAGS.join("\x1f"),
  });
  const built = join(TARGET_DIR, TARGET, "release/lockstride_wasm.wasm");
  const module = join(WEB, "dist", name);
  const apply = (...passes) =>
    writeFileSync(
      module,
      passes.reduce((bytes, pass) => pass(bytes), readFileSync(module)),
    );
  writeFileSync(module, readFileSync(built));
  apply(withoutColumns, withoutFloatTable);
  if (!shrinks) return;
  wasmOpt(module, OPTIMISE, module);
  apply(withFramesRounded, withCopiesShared, withAddressesSpeltOut, namedInOrder);
  wasmOpt(module, REORDER, module);
  // Last, since wasm-opt would sort the locals again.
  apply(withLocalsRenumbered);
  // For hosts that compile it themselves.
  copyFileSync(module, module.replace(/wasm$/, "plain.wasm"));
  apply(packed);
  console.error(`dist/${name}: ${Math.round(gzipSync(readFileSync(module)).length / 1000)} kB gzipped`);
}

rmSync(join(WEB, "dist"), { recursive: true, force: true });
run(process.execPath, ["node_modules/typescript/bin/tsc", "--emitDeclarationOnly"]);
// All that the entry points import. The names stay, for stack traces.
buildSync({
  absWorkingDir: WEB,
  entryPoints: ["src/api.ts", "src/core.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  chunkNames: "shared",
  format: "esm",
  target: "es2022",
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 120,
});
// Not by esbuild, which would join the strings that `moduleUrl` needs apart.
for (const entry of ["index", "2d", "loaders"]) {
  const source = readFileSync(join(WEB, "src", `${entry}.ts`), "utf8");
  writeFileSync(join(WEB, "dist", `${entry}.js`), ts.transpile(source, { target: "es2022", removeComments: true }));
}
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(join(WEB, "../..", licence), join(WEB, "dist", licence));
}
buildModule("lockstride.wasm", [], true);
if (process.argv.includes("2d")) buildModule("lockstride-2d.wasm", ["--no-default-features"]);
if (process.argv.includes("loaders")) buildModule("lockstride-loaders.wasm", ["--features", "loaders"]);
