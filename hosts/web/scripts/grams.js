// A quick stand-in for gzip: how often each short run of bytes occurs in the code near a function.

/** The lengths of the runs. Each is hashed by its first and its last word. */
const LENGTHS = [4, 7];
const WORD = 4;
/** About how far gzip looks back, and so also how far ahead the code lies that can repeat this. */
const WINDOW = 30_000;
const HASH_BITS = 21;
const GOLDEN_RATIO = 0x9e3779b1;
/** What a gram is worth by how often it occurs. The first repeat counts most. */
const WORTH = Float32Array.from({ length: 2 ** 16 }, (_, count) => count && 1 + 0.2 * Math.log2(count));
/** The locals whose index takes one byte. The others are worth less. */
const SHORT_INDEXES = 128;

export class Grams {
  /** All the code, with one byte for each local's index. */
  #text;
  /** Where each function lies in it. */
  #spans = new Map();
  /** Where each access's index does. */
  #places = new Map();
  #counts = new Uint16Array(2 ** HASH_BITS);
  #window = { start: 0, end: 0 };
  #length;

  /** @param {import("./wasm-binary.js").Func[]} functions In their final order. */
  constructor(functions) {
    const margin = Array(Math.max(...LENGTHS)).fill(0);
    const bytes = [...margin];
    for (const func of functions) {
      const start = bytes.length;
      for (const instruction of func.code) {
        if (instruction.local === undefined) bytes.push(...instruction.bytes);
        else this.#places.set(instruction, bytes.push(instruction.opcode, instruction.local) - 1);
      }
      this.#spans.set(func, { start, end: bytes.length });
    }
    this.#length = bytes.length;
    this.#text = new DataView(Uint8Array.from(bytes.concat(margin)).buffer);
  }

  rewind() {
    this.#counts.fill(0);
    this.#window = { start: 0, end: 0 };
  }

  /** Counts the grams of a later function, of the code before it and, if asked, of that after it. */
  slideTo(func, { lookAhead }) {
    const { start, end } = this.#spans.get(func);
    const last = Math.min(lookAhead ? end + WINDOW : end, this.#length);
    while (this.#window.end < last) this.#countAt(this.#window.end++, 1);
    while (this.#window.start < start - WINDOW) this.#countAt(this.#window.start++, -1);
  }

  /**
   * Writes the local with which some accesses repeat most, or the first of those that tie.
   *
   * @param {import("./live-ranges.js").LiveRange} range
   * @param {number[]} locals
   * @returns {number} The one that it wrote.
   */
  choose({ accesses }, locals) {
    const places = accesses.map((access) => this.#places.get(access));
    const grams = gramsOver(places);
    const write = (local) => {
      for (const at of places) this.#text.setUint8(at, local);
    };
    const worthOf = (local) => {
      write(local);
      let worth = 0;
      for (const { at, length } of grams) worth += WORTH[this.#counts[this.#hash(at, length)]];
      return local < SHORT_INDEXES ? worth : worth / 2 - 1;
    };

    for (const { at, length } of grams) this.#counts[this.#hash(at, length)]--;
    const worths = locals.map(worthOf);
    const best = locals[worths.indexOf(Math.max(...worths))];
    write(best);
    for (const { at, length } of grams) this.#counts[this.#hash(at, length)]++;
    return best;
  }

  #countAt(at, change) {
    for (const length of LENGTHS) this.#counts[this.#hash(at, length)] += change;
  }

  #hash(at, length) {
    const head = Math.imul(this.#text.getInt32(at, true) + length, GOLDEN_RATIO);
    const tail = this.#text.getInt32(at + length - WORD, true);
    return Math.imul((head ^ (head >>> 15)) + tail, GOLDEN_RATIO) >>> (32 - HASH_BITS);
  }
}

/** The grams that hold any of the places, which are in order. */
function gramsOver(places) {
  const grams = [];
  for (const length of LENGTHS) {
    places.forEach((place, index) => {
      const first = Math.max(place - length, places[index - 1] ?? 0) + 1;
      for (let at = first; at <= place; at++) grams.push({ at, length });
    });
  }
  return grams;
}
