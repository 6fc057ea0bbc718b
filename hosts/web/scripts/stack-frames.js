// Rounds up the size of each function's stack frame. Half of all functions then start and end with the same bytes. A
// frame is addressed from its low end, so nothing in it moves, and the spare bytes are never touched.

import { constant, constantOf, instruction, OP, readFunctions, withFunctions } from "./wasm-binary.js";

/** Nine frames in ten are smaller. Nothing recurses deeply: a game file nests at most 64 levels. */
const FRAME_STEP = 256;

/**
 * @param {Buffer} module Whose code uses no global but the stack pointer.
 * @returns {Buffer}
 */
export function withFramesRounded(module) {
  const functions = readFunctions(module);
  for (const { code } of functions) roundFrame(code);
  return withFunctions(module, functions);
}

/** It leaves alone a function that does more with the stack pointer than to take one frame and give it back. */
function roundFrame(code) {
  const placesOf = (opcode) => code.flatMap((instruction, at) => (instruction.opcode === opcode ? [at] : []));
  const reads = placesOf(OP.globalGet);
  if (reads.length !== 1) return;
  // global.get, const, sub, local.tee, global.set
  const entry = reads[0] + 1;
  const size = -addedAt(code, entry);
  const frame = code[entry + 2]?.local;
  if (!(size > 0) || code[entry + 2].opcode !== OP.localTee || code[entry + 3].opcode !== OP.globalSet) return;
  // local.get, const, add, global.set
  const exits = placesOf(OP.globalSet).flatMap((at) => (at === entry + 3 ? [] : [at - 2]));
  const isExit = (at) =>
    code[at - 1]?.opcode === OP.localGet && code[at - 1].local === frame && addedAt(code, at) === size;
  if (!exits.every(isExit)) return;

  const rounded = constant(FRAME_STEP * Math.ceil(size / FRAME_STEP));
  code.splice(entry, 2, rounded, instruction(OP.i32Sub));
  for (const at of exits) code.splice(at, 2, rounded, instruction(OP.i32Add));
}

/** The constant that two instructions add, or NaN. wasm-opt writes 64 as the opposite of -64, which is shorter. */
function addedAt(code, at) {
  if (code[at].opcode !== OP.i32Const) return NaN;
  return constantOf(code[at]) * { [OP.i32Add]: 1, [OP.i32Sub]: -1 }[code[at + 1].opcode];
}
