// The form in which a module is downloaded. gzip finds far more repeats among instructions alone, or offsets alone,
// than in code that mixes them. So the build turns each instruction into the code of a template, which has its fixed
// bytes and names the streams of the others. The streams are the one section of a module that is otherwise empty.

/**
 * @internal That section's name. It has some `u32`s: the module's length, the number of streams, and the length of
 * each. Then come the streams.
 */
export const PACKED = "lockstride.packed";
/**
 * @internal The first streams: the module before its first function and after its last, the templates, and their codes.
 * Those of operands follow.
 */
export const [HEAD, TAIL, TEMPLATES, CODES, OPERANDS] = [0, 1, 2, 3, 4];
/**
 * @internal A template is a list of steps, each a sort and a byte. That byte is written as it is, or names the stream
 * of one byte, or that of an LEB128 whose later bytes are in the next stream.
 */
export const [END, LITERAL, BYTE, NUMBER] = [0, 1, 2, 3];
/** @internal A code from here on takes a second byte. */
export const LONG_CODES = 232;
/** @internal The code that ends a function, whose size is then known. */
export const END_OF_FUNCTION = 0;

/** @internal The module that is packed in this one, if any. */
export function unpack(module: WebAssembly.Module): Uint8Array<ArrayBuffer> | undefined {
  const [section] = WebAssembly.Module.customSections(module, PACKED);
  if (!section) return undefined;
  const [length = 0, count = 0] = new Uint32Array(section, 0, 2);
  const streams = new Streams(new Uint8Array(section, 8 + 4 * count), new Uint32Array(section, 8, count));
  const [head, tail, steps] = [streams.whole(HEAD), streams.whole(TAIL), streams.whole(TEMPLATES)];
  const templates = [0];
  for (let step = 0; step < steps.length; step += 2) if (steps[step] === END) templates.push(step + 2);

  const bytes = new Uint8Array(length);
  bytes.set(head);
  let at = head.length;
  while (at < length - tail.length) at = sized(bytes, at, writeFunction(bytes, at, streams, steps, templates));
  bytes.set(tail, at);
  return bytes;
}

/** Writes one without its size, and returns where it ends. */
function writeFunction(bytes: Uint8Array, at: number, streams: Streams, steps: Uint8Array, starts: number[]): number {
  for (;;) {
    let code = streams.next(CODES);
    if (code === END_OF_FUNCTION) return at;
    if (code >= LONG_CODES) code = LONG_CODES + 256 * (code - LONG_CODES) + streams.next(CODES);
    for (let step = starts[code] ?? damaged(); steps[step] !== END; step += 2) {
      const value = steps[step + 1] ?? damaged();
      let byte = (bytes[at++] = steps[step] === LITERAL ? value : streams.next(value));
      if (steps[step] === NUMBER) while (byte >= 128) byte = bytes[at++] = streams.next(value + 1);
    }
  }
}

/** Puts the size of some bytes before them, as an LEB128, and returns where they then end. */
function sized(bytes: Uint8Array, start: number, end: number): number {
  const size = [];
  let left = end - start;
  for (; left >= 128; left >>= 7) size.push(128 + (left % 128));
  size.push(left);
  bytes.copyWithin(start + size.length, start, end).set(size, start);
  return end + size.length;
}

class Streams {
  readonly #bytes: Uint8Array;
  readonly #cursors: Uint32Array;

  constructor(bytes: Uint8Array, lengths: Uint32Array) {
    let end = 0;
    this.#bytes = bytes;
    this.#cursors = lengths.map((length) => (end += length) - length);
  }

  next(stream: number): number {
    const cursor = this.#cursors[stream] ?? damaged();
    this.#cursors[stream] = cursor + 1;
    return this.#bytes[cursor] ?? damaged();
  }

  /** All of one, while nothing has been read. */
  whole(stream: number): Uint8Array {
    return this.#bytes.subarray(this.#cursors[stream], this.#cursors[stream + 1]);
  }
}

function damaged(): never {
  throw new RangeError("the packed module is damaged");
}
