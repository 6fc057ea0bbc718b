// The platformer crowd in Node, beside the release build of the command line. It fails if Node takes over twice as long
// as the portable path.

import { join } from "node:path";

import { load } from "lockstride";

import { crowdText, folderWith, ROOT, runNatively, steps } from "../test/support.js";

const [BODIES, TICKS, ROUNDS] = [10_000, 300, 7];
const folder = folderWith({ "crowd.json": crowdText(BODIES) });
process.env.LOCKSTRIDE ??= join(ROOT, "target/release/lockstride");

function natively(simd) {
  return runNatively(["crowd.json", "--ticks", String(TICKS), "--threads", "1", "--simd", simd], folder);
}

async function inNode() {
  const game = await load(join(folder, "crowd.json"));
  const start = performance.now();
  steps(game, TICKS);
  return { stepSeconds: (performance.now() - start) / 1000, hash: game.hash() };
}

// In turns, so that a busy machine slows all three alike.
const rounds = [];
while (rounds.length < ROUNDS) rounds.push([await inNode(), natively("off"), natively("auto")]);
if (new Set(rounds.flat().map(({ hash }) => hash)).size > 1) throw new Error("the hashes differ");

const times = [`Node ${process.versions.node}`, "native, --simd off", "native"].map((name, index) => {
  const seconds = rounds.map((round) => round[index].stepSeconds).sort((a, b) => a - b);
  const nanoseconds = (seconds[ROUNDS >> 1] * 1e9) / BODIES / TICKS;
  console.log(`${name.padEnd(20)}${nanoseconds.toFixed(1).padStart(8)} ns a body`);
  return nanoseconds;
});
const [, toPortable, toNative] = times.map((time) => (times[0] / time).toFixed(2));
console.log(`Node takes ${toNative} times as long as the native build, and ${toPortable} times as long as --simd off`);
if (times[0] > 2 * times[1]) process.exitCode = 1;
