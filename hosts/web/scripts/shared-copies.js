// Moves the copying of small structs into shared functions. LLVM writes a copy as a load and a store for each 16 bytes,
// each with an offset that gzip has to spell out. A call spells out two, however large the struct.
//
// A shared function has the same loads and stores in the same order, so it does the same even where they overlap.

import {
  constant,
  instruction,
  leb128,
  OP,
  readFunctions,
  TYPE,
  importedFunctions,
  offsetOf,
  withFunctions,
  withOffset,
  withProcedures,
} from "./wasm-binary.js";

/** A copy that is rarer than this does not pay for a function. */
const LEAST_USES = 5;
/** A move is `local.get`, `local.get`, a load and a store. */
const MOVE_LENGTH = 4;
const VECTOR = { load: 0x00, store: 0x0b, constant: 0x0c };
/** From `f32.abs` to `f64.copysign`. */
const FLOAT_ARITHMETIC = [0x8b, 0xa6];

/**
 * @param {Buffer} module
 * @returns {Buffer}
 */
export function withCopiesShared(module) {
  const functions = readFunctions(module);
  const byShape = new Map();
  const copies = functions.filter((func) => !isKernel(func)).flatMap(copiesIn);
  for (const copy of copies) {
    const shape = Buffer.concat(copy.body.map(({ bytes }) => bytes)).toString("hex");
    if (!byShape.has(shape)) byShape.set(shape, []);
    byShape.get(shape).push(copy);
  }
  const shared = [...byShape.values()].filter((uses) => uses.length >= LEAST_USES);
  const firstIndex = importedFunctions(module) + functions.length;
  shared.forEach((uses, index) => uses.forEach((copy) => (copy.callee = firstIndex + index)));

  // From the last, so that those before it keep their places.
  for (const { code, at, length, target, source, callee } of copies.toReversed()) {
    if (callee)
      code.splice(at, length, ...address(target), ...address(source), instruction(OP.call, ...leb128(callee)));
  }
  const bodies = shared.map(([{ body }]) => [...body, instruction(OP.end)]);
  return withProcedures(withFunctions(module, functions), [TYPE.i32, TYPE.i32], bodies);
}

/** What computes with floats or vectors may run for every body, so it is spared the calls. */
function isKernel({ code }) {
  const [first, last] = FLOAT_ARITHMETIC;
  const computes = ({ opcode, bytes }) =>
    opcode === OP.vectorPrefix ? bytes[1] > VECTOR.constant : opcode >= first && opcode <= last;
  return code.some(computes);
}

/**
 * Each run of two or more moves between the same two places. Its `body` takes the target's address and the source's.
 */
function copiesIn({ code }) {
  const copies = [];
  for (let at = 0; at < code.length; at++) {
    const moves = runAt(code, at);
    if (moves.length < 2) continue;
    const [lowest] = moves.toSorted((a, b) => a.source.offset - b.source.offset);
    const body = moves.flatMap(({ load, store, source }) => [
      instruction(OP.localGet, 0),
      instruction(OP.localGet, 1),
      withOffset(load, source.offset - lowest.source.offset),
      withOffset(store, source.offset - lowest.source.offset),
    ]);
    copies.push({ code, at, length: body.length, target: lowest.target, source: lowest.source, body });
    at += body.length - 1;
  }
  return copies;
}

function runAt(code, at) {
  const way = ({ target, source }) => `${target.local} ${source.local} ${target.offset - source.offset}`;
  const moves = [];
  for (;;) {
    const move = moveAt(code, at + MOVE_LENGTH * moves.length);
    if (!move || way(move) !== way(moves[0] ?? move)) return moves;
    moves.push(move);
  }
}

function moveAt(code, at) {
  const [target, source, load, store] = code.slice(at, at + MOVE_LENGTH);
  if (!store || target.opcode !== OP.localGet || source.opcode !== OP.localGet) return undefined;
  if (!isLoad(load) || !isStore(store)) return undefined;
  const place = ({ local }, access) => ({ local, offset: offsetOf(access) });
  return { load, store, target: place(target, store), source: place(source, load) };
}

const isVector = ({ opcode, bytes }, kind) => opcode === OP.vectorPrefix && bytes[1] === kind;
const isLoad = (it) => (it.opcode >= OP.firstLoad && it.opcode < OP.firstStore) || isVector(it, VECTOR.load);
const isStore = (it) => (it.opcode >= OP.firstStore && it.opcode <= OP.lastStore) || isVector(it, VECTOR.store);

function address({ local, offset }) {
  const base = instruction(OP.localGet, ...leb128(local));
  return offset === 0 ? [base] : [base, constant(offset), instruction(OP.i32Add)];
}
