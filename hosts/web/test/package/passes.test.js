// The build's own passes over the module, which must change no result.

import assert from "node:assert/strict";
import { test } from "node:test";

import { withAddressesSpeltOut } from "../../scripts/addresses.js";
import { withLocalsRenumbered } from "../../scripts/local-numbers.js";
import { withCopiesShared } from "../../scripts/shared-copies.js";
import { withFramesRounded } from "../../scripts/stack-frames.js";
import { constant, leb128, OP, readFunctions, sized, TYPE, withFunctions } from "../../scripts/wasm-binary.js";

const FUNCTIONS = 200;
const PARAMS = 3;
const LOCALS = 9;
/** One more local counts the jumps back, so that every loop ends. */
const JUMPS = LOCALS;
const NO_RESULT = 0x40;
const I32 = { const: 0x41, ltU: 0x49, add: 0x6a, and: 0x71, xor: 0x73, rotl: 0x77 };

const dice = (seed) => (count) => (seed = (seed * 48271) % 2147483647) % count;

/** Seeded code with every kind of branch, which reads locals before it sets them, and overwrites its parameters. */
function randomBody(seed) {
  const below = dice(seed);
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

/** Seeded runs of loads and stores, within and between the places that the first two parameters point to. */
function randomCopies(seed) {
  const below = dice(seed);
  const [I32_MOVE, I64_MOVE] = [
    [0x28, 0x36],
    [0x29, 0x37],
  ];
  const run = () => {
    const [target, source, to, from] = [2, 2, 100, 100].map(below);
    const move = () => {
      const [load, store] = [I32_MOVE, I64_MOVE][below(2)];
      const step = 8 * below(2);
      return [OP.localGet, target, OP.localGet, source, load, 0, from + step, store, 0, to + step];
    };
    return Array.from({ length: 1 + below(3) }, move).flat();
  };
  return [0, ...run(), ...run(), ...run(), I32.const, 0, OP.end];
}

/** The sections of types, functions, a memory, a stack pointer that starts at 0, exports and code. */
function moduleOf(bodies) {
  const section = (id, items) => [id, ...sized([...leb128(items.length), ...items.flat()])];
  const exported = bodies.map((_, index) => [...sized(Buffer.from(`f${index}`)), 0, ...leb128(index)]);
  return Buffer.from([
    ...Buffer.from("\0asm\x01\0\0\0"),
    ...section(1, [[0x60, ...sized(Array(PARAMS).fill(TYPE.i32)), ...sized([TYPE.i32])]]),
    ...section(3, Array(bodies.length).fill([0])),
    ...section(5, [[0, 1]]),
    ...section(6, [[TYPE.i32, 1, I32.const, 0, OP.end]]),
    ...section(7, [...exported, [...sized(Buffer.from("memory")), 2, 0]]),
    ...section(10, bodies.map(sized)),
  ]);
}

function results(module) {
  const { memory, ...functions } = new WebAssembly.Instance(new WebAssembly.Module(module)).exports;
  const bytes = new Uint8Array(memory.buffer, 0, 2048);
  return Object.values(functions).map((run) => {
    bytes.set(bytes.map((_, at) => at % 251));
    const answers = Array.from({ length: 32 }, (_, at) => run(at, at * 37 + 1, ~at * 1001));
    return { answers, bytes: bytes.slice() };
  });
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

test("random functions give the same results with their addresses spelt out", () => {
  const spelt = withAddressesSpeltOut(module);
  const sets = (module) =>
    readFunctions(module).flatMap(({ code }) => code.filter(({ opcode }) => opcode === OP.localSet));
  assert.ok(sets(spelt).length < sets(module).length);
  assert.deepEqual(results(spelt), results(module));
});

test("shared copies leave the same bytes, even where they overlap", () => {
  const copies = moduleOf(Array.from({ length: FUNCTIONS }, (_, at) => randomCopies(at + 1)));
  const shared = withCopiesShared(copies);
  assert.ok(readFunctions(shared).length > FUNCTIONS);
  assert.deepEqual(results(shared), results(copies));
});

test("a frame is rounded up only if it is plainly given back", () => {
  const add = (bytes) => [...constant(bytes).bytes, I32.add];
  const entry = [0, OP.globalGet, 0, ...add(-64), OP.localTee, 0, OP.globalSet, 0];
  const answeringItsFrame = (exit) => [...entry, OP.localGet, 0, ...exit, OP.globalSet, 0, OP.localGet, 0, OP.end];
  const frames = moduleOf([add(64), [...add(64), OP.localTee, 1], [...add(16), ...add(48)]].map(answeringItsFrame));
  const addresses = results(withFramesRounded(frames)).map(({ answers }) => [...new Set(answers)]);
  assert.deepEqual(addresses, [[-256], [-64], [-64]]);
});

test("an instruction that the build does not know stops it", () => {
  const returnCall = 0x12;
  const withTailCall = moduleOf([[0, returnCall, 0, OP.end]]);
  assert.throws(() => withLocalsRenumbered(withTailCall), /does not know the instruction 0x12/);
});
