// Finds the earlier code that a function would repeat, if only it used the same locals.

import { skeletonOf } from "./wasm-binary.js";

/** The bytes by which a place is looked up. */
const KEY = 8;
/** A shorter repeat is no better than those that the code finds by chance. */
const SHORTEST = 10;
/** How far gzip looks back. */
const WINDOW = 32_000;
/** How many of the latest places with a key are tried. */
const TRIES = 64;

/**
 * @typedef {object} Precedent
 * @property {import("./wasm-binary.js").Instruction} access In an earlier function.
 * @property {number} length The bytes that are alike around the two.
 */

/**
 * It parses the code as gzip would, but blind to the indexes of locals.
 *
 * @param {import("./wasm-binary.js").Func[]} functions In their final order.
 * @returns {Map<import("./wasm-binary.js").Instruction, Precedent>} For each access to a local that has one.
 */
export function precedents(functions) {
  const skeletons = functions.map(skeletonOf);
  const text = Buffer.concat(skeletons);
  const accesses = accessesByPlace(functions);
  const placesByKey = new Map();
  const keyAt = (at) => text.toString("latin1", at, at + KEY);
  const found = new Map();

  let start = 0;
  for (const { length: size } of skeletons) {
    const end = start + size;
    for (let at = start; at < end;) {
      const sources = (placesByKey.get(keyAt(at)) ?? []).slice(-TRIES).filter((source) => at - source < WINDOW);
      const { source, length } = longestRepeat(text.subarray(0, start), sources, text.subarray(at, end));
      for (let step = 0; step < length; step++) {
        const [access, earlier] = [at, source].map((place) => accesses.get(place + step));
        if (access && earlier) found.set(access, { access: earlier, length });
      }
      at += length || 1;
    }
    for (; start < end; start++) {
      const key = keyAt(start);
      if (!placesByKey.has(key)) placesByKey.set(key, []);
      placesByKey.get(key).push(start);
    }
  }
  return found;
}

/** The latest of the longest, or one of no length. */
function longestRepeat(before, sources, ahead) {
  let longest = { source: 0, length: 0 };
  for (const source of sources) {
    let length = 0;
    while (length < ahead.length && ahead[length] === before[source + length]) length++;
    if (length >= Math.max(longest.length, SHORTEST)) longest = { source, length };
  }
  return longest;
}

/** Each by the place of its index in the skeletons. */
function accessesByPlace(functions) {
  const accesses = new Map();
  let end = 0;
  for (const instruction of functions.flatMap(({ code }) => code)) {
    end += instruction.local === undefined ? instruction.bytes.length : 2;
    if (instruction.local !== undefined) accesses.set(end - 1, instruction);
  }
  return accesses;
}
