// Spells out an address such as `frame + 40` where it is used, in place of keeping it in a local. gzip has seen the sum
// before, and has not seen the local. The browser's optimising compiler merges the sums again.

import { liveRanges } from "./live-ranges.js";
import { OP, readFunctions, withFunctions } from "./wasm-binary.js";

/** With more uses than this, the local is shorter. */
const MOST_USES = 3;

/**
 * @param {Buffer} module
 * @returns {Buffer} It has more locals, most of which could share.
 */
export function withAddressesSpeltOut(module) {
  const functions = readFunctions(module);
  functions.forEach(spellOut);
  return withFunctions(module, functions);
}

function spellOut(func) {
  const { code } = func;
  const ranges = liveRanges(func);
  const rangeOf = new Map(ranges.flatMap((range) => range.accesses.map((access) => [access, range])));
  const places = new Map(code.map((instruction, at) => [instruction, at]));
  const looped = withinLoops(code);
  const isFixed = (range) => {
    const sets = setsOf(range);
    return range.liveOnEntry ? sets.length === 0 : sets.length === 1 && !looped.has(sets[0]);
  };

  const edits = new Map();
  for (const range of ranges) {
    const [set, ...otherSets] = setsOf(range);
    if (range.liveOnEntry || otherSets.length > 0 || !set || range.accesses.length > 1 + MOST_USES) continue;
    const sum = code.slice(Math.max(places.get(set) - 3, 0), places.get(set));
    const isSum = [OP.localGet, OP.i32Const, OP.i32Add].every((opcode, at) => sum[at]?.opcode === opcode);
    // A base that is spelt out itself has no local any more.
    if (!isSum || !isFixed(rangeOf.get(sum[0])) || edits.has(sum[0])) continue;
    for (const access of range.accesses) edits.set(access, access === set ? [] : sum);
    if (set.opcode === OP.localSet) for (const part of sum) edits.set(part, []);
  }

  // A base now lives longer, so nothing else may use its local.
  for (const range of ranges.filter(({ liveOnEntry }) => !liveOnEntry)) {
    const local = func.locals.push(func.locals[range.local]) - 1;
    for (const access of range.accesses) access.local = local;
  }
  func.code = code.flatMap((instruction) => edits.get(instruction) ?? instruction);
}

const setsOf = ({ accesses }) => accesses.filter(({ opcode }) => opcode !== OP.localGet);

function withinLoops(code) {
  const open = [];
  const looped = new Set();
  for (const instruction of code) {
    if (instruction.opcode >= OP.block && instruction.opcode <= OP.if) open.push(instruction.opcode);
    if (instruction.opcode === OP.end) open.pop();
    if (open.includes(OP.loop)) looped.add(instruction);
  }
  return looped;
}
