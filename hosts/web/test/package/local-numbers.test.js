// The build renumbers the module's locals, which must change no result.

import assert from "node:assert/strict";
import { test } from "node:test";

import { withLocalsRenumbered } from "../../scripts/local-numbers.js";
import { leb128, OP, readFunctions, sized, TYPE, withFunctions } from "../../scripts/wasm-binary.js";

const FUNCTIONS = 200;
const PARAMS = 3;
const LOCALS = 9;
/** One more local counts the jumps back, so that every loop ends. */
const JUMPS = LOCALS;
const NO_RESULT = 0x40;
const I32 = { const: 0x41, ltU: 0x49, add: 0x6a, and: 0x71, xor: 0x73, rotl: 0x77 };

/** Seeded code with every kind of branch, which reads locals before it sets them, and overwrites its parameters. */
function randomBody(seed) {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const pick = (makers) => makers[below(makers.length)]();
  const value = () =>
    pick([
      () => [OP.localGet, below(LOCALS)],
      () => [OP.localGet, below(LOCALS), I32.const, below(64), I32.add],
      () => [OP.localGet, below(LOCALS), ...value(), I32.xor],
      () => [...value(), I32.const, 5, I32.rotl, OP.localTee, below(LOCALS)],
    ]);
  const masked = (mask) => [...value(), I32.const, mask, I32.and];
  const mayJump = [OP.localGet, JUMPS, I32.const, 1, I32.add, OP.localTee, JUMPS, I32.const, 12, I32.ltU];
  const set = () => [...value(), OP.localSet, below(LOCALS)];
  const statements = (depth) => Array.from({ length: 2 + below(3) }, () => statement(depth)).flat();
  const statement = (depth) => {
    if (depth === 4) return set();
    const inner = () => statements(depth + 1);
    const label = () => below(depth + 1);
    const leave = (...code) => [...mayJump, OP.if, NO_RESULT, ...set(), ...code, ...set(), OP.end];
    return pick([
      set,
      set,
      () => [OP.block, NO_RESULT, ...inner(), OP.end],
      () => [OP.loop, NO_RESULT, ...inner(), ...mayJump, OP.brIf, 0, ...set(), OP.end],
      () => [...masked(1), OP.if, NO_RESULT, ...inner(), OP.end],
      () => [...masked(1), OP.if, NO_RESULT, ...inner(), OP.else, ...inner(), OP.end],
      () => leave(OP.br, label()),
      () => leave(...masked(3), OP.brTable, 2, label(), label(), label()),
      () => [...masked(15), OP.if, NO_RESULT, OP.else, ...value(), OP.return, OP.end],
    ]);
  };
  return [1, LOCALS + 1 - PARAMS, TYPE.i32, ...statements(0), ...value(), ...value(), I32.add, OP.end];
}

/** The sections of types, functions, exports and code. */
function moduleOf(bodies) {
  const section = (id, items) => [id, ...sized([...leb128(items.length), ...items.flat()])];
  const exported = bodies.map((_, index) => [...sized(Buffer.from(`f${index}`)), 0, ...leb128(index)]);
  return Buffer.from([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, [[0x60, ...sized(Array(PARAMS).fill(TYPE.i32)), ...sized([TYPE.i32])]]),
    ...section(3, Array(bodies.length).fill([0])),
    ...section(7, exported),
    ...section(10, bodies.map(sized)),
  ]);
}

function results(module) {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module));
  return Object.values(exports).map((run) => Array.from({ length: 32 }, (_, at) => run(at, at * 37 + 1, ~at * 1001)));
}

const module = moduleOf(Array.from({ length: FUNCTIONS }, (_, at) => randomBody(at + 1)));

test("functions are written as they were read", () => {
  assert.deepEqual(withFunctions(module, readFunctions(module)), module);
});

test("random functions give the same results with their locals renumbered", () => {
  const renumbered = withLocalsRenumbered(module);
  assert.notDeepEqual(renumbered, module);
  assert.deepEqual(results(renumbered), results(module));
});

test("an instruction that the build does not know stops it", () => {
  const returnCall = 0x12;
  const withTailCall = moduleOf([[0, returnCall, 0, OP.end]]);
  assert.throws(() => withLocalsRenumbered(withTailCall), /does not know the instruction 0x12/);
});
