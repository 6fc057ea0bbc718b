// Orders a module's functions so that it compresses well. gzip finds a repeat only within 32 kB, so each next function
// is the one that has the most in common with those just before it.

import {
  calleeOf,
  CUSTOM_SECTION,
  importedFunctions,
  leb128,
  OP,
  readFunctions,
  sized,
  skeletonOf,
} from "./wasm-binary.js";

const FUNCTION_NAMES = 1;
/** The indexes that a call holds in one byte. */
const SHORT_INDEXES = 128;
/** Functions are compared by their runs of so many bytes. */
const GRAM = 8;
/** A little less than gzip's, since the next function takes room in it too. */
const WINDOW = 28_000;

/**
 * A module that has no names, with each function named after its best place, for `--reorder-functions-by-name`. Only
 * wasm-opt moves any code. The most called functions get the short indexes.
 *
 * @param {Buffer} module
 * @returns {Buffer}
 */
export function namedInOrder(module) {
  const imported = importedFunctions(module);
  const functions = readFunctions(module);
  // The locals are numbered afterwards, to suit the order.
  const bodies = functions.map(skeletonOf);
  const calls = new Uint32Array(imported + functions.length);
  for (const call of functions.flatMap(({ code }) => code)) if (call.opcode === OP.call) calls[calleeOf(call)]++;
  const indexes = [...bodies.keys()].sort((a, b) => calls[imported + b] - calls[imported + a]);
  const short = indexes.splice(0, SHORT_INDEXES - imported);
  const order = [short, indexes].flatMap((group) => bySimilarity(group.map((at) => bodies[at])).map((at) => group[at]));
  const names = [];
  order.forEach((index, place) => (names[index] = [...leb128(imported + index), ...text(`f${1e6 + place}`)]));
  const section = [...text("name"), FUNCTION_NAMES, ...sized([...leb128(names.length), ...names.flat()])];
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...sized(section)])]);
}

/**
 * @param {Buffer[]} bodies
 * @returns {number[]} Their indexes.
 */
function bySimilarity(bodies) {
  const grams = sharedGrams(bodies);
  // A rare gram counts for more, since a common one is in nearly every window.
  const weight = (gram) => 1 / Math.sqrt(gram.owners.length);
  // Between a sum, which favours large functions, and a share, which favours small ones.
  const scales = grams.map((own) => own.reduce((sum, gram) => sum + weight(gram), 1) ** -0.7);
  const scores = new Float64Array(bodies.length);
  const slide = (index, change) => {
    for (const gram of grams[index]) {
      const wasInWindow = gram.inWindow > 0;
      gram.inWindow += change;
      if (wasInWindow && gram.inWindow > 0) continue;
      for (const owner of gram.owners) scores[owner] += change * weight(gram) * scales[owner];
    }
  };

  const order = [];
  let oldest = 0;
  let bytes = 0;
  while (order.length < bodies.length) {
    const next = scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0);
    scores[next] = -Infinity;
    order.push(next);
    slide(next, 1);
    bytes += bodies[next].length;
    while (bytes > WINDOW && order[oldest] !== next) {
      bytes -= bodies[order[oldest]].length;
      slide(order[oldest++], -1);
    }
  }
  return order;
}

/**
 * @param {Buffer[]} bodies
 * @returns {{ owners: number[], inWindow: number }[][]} For each, the grams that another has too.
 */
function sharedGrams(bodies) {
  const known = new Map();
  const grams = bodies.map((body, index) => {
    const keys = new Set();
    for (let at = 0; at + GRAM <= body.length; at++) keys.add(body.toString("latin1", at, at + GRAM));
    return [...keys].map((key) => {
      if (!known.has(key)) known.set(key, { owners: [], inWindow: 0 });
      const gram = known.get(key);
      gram.owners.push(index);
      return gram;
    });
  });
  return grams.map((own) => own.filter((gram) => gram.owners.length > 1));
}

const text = (string) => sized(Buffer.from(string));
