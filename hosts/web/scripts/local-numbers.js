// Numbers each function's locals so that the module compresses well. Left alone, their indexes are a quarter of what gzip
// stores, since code that is otherwise the same uses other locals in each function. So this is a register allocator that
// gives each value the free local with which the code around it repeats most of the code nearby.
//
// No instruction is added, moved or removed, and an optimising compiler sees the same data flow whatever the numbers.

import { Grams } from "./grams.js";
import { liveRanges } from "./live-ranges.js";
import { precedents } from "./precedents.js";
import { readFunctions, TYPE, withFunctions } from "./wasm-binary.js";

/** Each type has the same indexes in all the functions whose values fit, so that those can choose alike. */
const BANKS = [
  { type: TYPE.i32, end: 32 },
  { type: TYPE.i64, end: 40 },
  { type: TYPE.f32, end: 64 },
  { type: TYPE.f64, end: 96 },
  { type: TYPE.v128, end: 128 },
];
/** Few functions have more parameters, so the rest all have a local here. */
const PAST_PARAMS = 12;
/** After the first, which goes by precedent, these match the code ahead too. */
const LATER_ROUNDS = 3;
/** Locals are declared in multiples of this, so that the declarations repeat too. */
const DECLARED_BY = 8;

/**
 * @param {Buffer} module With its functions in their final order.
 * @returns {Buffer}
 */
export function withLocalsRenumbered(module) {
  const functions = readFunctions(module);
  const ranges = functions.map(movableRanges);
  functions.forEach((func, index) => assignToBanks(func, ranges[index]));
  const grams = new Grams(functions);
  const known = precedents(functions);
  for (let round = 0; round <= LATER_ROUNDS; round++) {
    grams.rewind();
    functions.forEach((func, index) => {
      grams.slideTo(func, { lookAhead: round > 0 });
      if (round === 0) followPrecedents(func, ranges[index], known, grams);
      for (const range of ranges[index]) move(range, grams.choose(range, freeLocals(func, range)));
    });
  }
  functions.forEach(dropSpareLocals);
  return withFunctions(module, functions);
}

/** All but the arguments, in the order in which they get to choose: the most used first. */
function movableRanges(func) {
  const isArgument = ({ liveOnEntry, local }) => liveOnEntry && local < func.params;
  const ranges = liveRanges(func).filter((range) => !isArgument(range));
  for (const range of ranges) range.type = func.locals[range.local];
  return ranges.sort((a, b) => b.accesses.length - a.accesses.length);
}

/** Declares the locals anew, and gives each range the first that is free in its bank. A bank grows if it must. */
function assignToBanks(func, ranges) {
  for (const range of ranges) range.local = undefined;
  func.locals.length = func.params;
  for (const { type, end } of BANKS) {
    const first = Math.max(func.locals.length, PAST_PARAMS);
    let length = end;
    for (const range of ranges.filter((range) => range.type === type)) {
      const taken = takenLocals(range);
      let local = first;
      while (taken.has(local)) local++;
      move(range, local);
      length = Math.max(length, local + 1);
    }
    while (func.locals.length < length) func.locals.push(type);
  }
}

/**
 * Numbers the ranges afresh, as in the earlier code that they resemble. Choosing one at a time seldom finds a long repeat,
 * since that takes several right choices at once.
 */
function followPrecedents(func, ranges, known, grams) {
  for (const range of ranges) range.local = undefined;
  const wishes = ranges.flatMap((range) => wishesOf(range, known)).sort((a, b) => b.weight - a.weight);
  for (const { range, local } of wishes) {
    const isGranted = range.local === undefined && freeLocals(func, range).includes(local);
    if (isGranted) move(range, grams.choose(range, [local]));
  }
  for (const range of ranges.filter(({ local }) => local === undefined)) {
    if (freeLocals(func, range).length === 0) func.locals.push(range.type);
    move(range, grams.choose(range, freeLocals(func, range)));
  }
}

/** The locals that a range's precedents have. A longer repeat weighs more. */
function wishesOf(range, known) {
  const weights = new Map();
  for (const { access, length } of range.accesses.flatMap((access) => known.get(access) ?? [])) {
    weights.set(access.local, (weights.get(access.local) ?? 0) + Math.log2(length / 4));
  }
  return [...weights].map(([local, weight]) => ({ range, local, weight }));
}

function takenLocals({ conflicts }) {
  const taken = new Set();
  for (const { local } of conflicts) taken.add(local);
  return taken;
}

function freeLocals({ locals, params }, range) {
  const taken = takenLocals(range);
  const free = [];
  // A parameter does not start at zero.
  for (let local = range.liveOnEntry ? params : 0; local < locals.length; local++) {
    if (locals[local] === range.type && !taken.has(local)) free.push(local);
  }
  return free;
}

function move(range, local) {
  range.local = local;
  for (const access of range.accesses) access.local = local;
}

/** A baseline compiler's code clears every local on each call. */
function dropSpareLocals(func) {
  const needed = func.code.reduce((count, { local = -1 }) => Math.max(count, local + 1), 0);
  const kept = needed > func.params ? DECLARED_BY * Math.ceil(needed / DECLARED_BY) : func.params;
  func.locals = func.locals.slice(0, kept);
}
