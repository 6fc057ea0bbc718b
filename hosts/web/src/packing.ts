// The form in which a module is downloaded. gzip finds far more repeats among opcodes alone, or offsets alone, than in
// code that mixes them, so the build deals the bytes out into streams by what they mean. Those are the one section of a
// module that is otherwise empty.

/** @internal That section's name. It has the length of each stream as a `u32`, and then the streams. */
export const PACKED = "lockstride.packed";
/** @internal */
export const STREAMS = 11;
/** The indexes of locals stay with the opcodes. */
const [OPCODES, OFFSETS, I32S, I64S, FLOATS, CALLEES, LABELS, SIZES, LOCALS, SELDOM_VARIED, SECTIONS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10,
];
const HEADER_BYTES = 8;
const CODE_SECTION = 10;
const [BLOCK, IF, BR, BR_IF, BR_TABLE, CALL, CALL_INDIRECT] = [0x02, 0x04, 0x0c, 0x0d, 0x0e, 0x10, 0x11];
const [LOCAL_GET, GLOBAL_SET, FIRST_LOAD, LAST_STORE, MEMORY_SIZE, MEMORY_GROW] = [0x20, 0x24, 0x28, 0x3e, 0x3f, 0x40];
const [I32_CONST, I64_CONST, F32_CONST, F64_CONST, BULK_PREFIX, VECTOR_PREFIX] = [0x41, 0x42, 0x43, 0x44, 0xfc, 0xfd];

/** @internal The module that is packed in this one, if any. */
export function unpack(module: WebAssembly.Module): Uint8Array<ArrayBuffer> | undefined {
  const [section] = WebAssembly.Module.customSections(module, PACKED);
  if (!section) return undefined;
  const packed = new Uint8Array(section, 4 * STREAMS);
  let length = 0;
  const cursors = new Uint32Array(section, 0, STREAMS).map((size) => (length += size) - size);
  const bytes = new Uint8Array(packed.length);
  const gather = (stream: number, at: number): number => {
    const cursor = cursors[stream] ?? 0;
    cursors[stream] = cursor + 1;
    const byte = packed[cursor];
    if (byte === undefined) throw new RangeError("the packed module is damaged");
    return (bytes[at] = byte);
  };
  new Dealer(gather).module(bytes.length);
  return bytes;
}

/**
 * @internal Goes through a module and names the stream of each byte, from the bytes before it alone. Packing and
 * unpacking both follow it, and the build checks that they agree.
 */
export class Dealer {
  #at = 0;
  /** Moves the module's byte at a place to or from a stream, and returns it. */
  readonly #move: (stream: number, at: number) => number;

  constructor(move: (stream: number, at: number) => number) {
    this.#move = move;
  }

  module(length: number): void {
    this.#bytes(SECTIONS, HEADER_BYTES);
    while (this.#at < length) {
      const id = this.#byte(SECTIONS);
      const size = this.#number(SECTIONS);
      if (id !== CODE_SECTION) this.#bytes(SECTIONS, size);
      else for (let left = this.#number(SECTIONS); left > 0; left--) this.#function();
    }
  }

  #function(): void {
    const end = this.#number(SIZES) + this.#at;
    for (let left = 2 * this.#number(LOCALS); left > 0; left--) this.#number(LOCALS);
    while (this.#at < end) this.#instruction();
  }

  #instruction(): void {
    const opcode = this.#byte(OPCODES);
    if (opcode >= LOCAL_GET && opcode <= GLOBAL_SET) this.#number(OPCODES);
    else if (opcode >= FIRST_LOAD && opcode <= LAST_STORE) this.#access();
    else if (opcode === I32_CONST) this.#number(I32S);
    else if (opcode === CALL) this.#number(CALLEES);
    else if (opcode >= BLOCK && opcode <= IF) this.#number(SELDOM_VARIED);
    else if (opcode === BR || opcode === BR_IF) this.#number(LABELS);
    else if (opcode === BR_TABLE) for (let left = this.#number(LABELS); left >= 0; left--) this.#number(LABELS);
    else if (opcode === CALL_INDIRECT) this.#indirectCall();
    else if (opcode === MEMORY_SIZE || opcode === MEMORY_GROW) this.#byte(SELDOM_VARIED);
    else if (opcode === I64_CONST) this.#number(I64S);
    else if (opcode === F32_CONST) this.#bytes(FLOATS, 4);
    else if (opcode === F64_CONST) this.#bytes(FLOATS, 8);
    else if (opcode === BULK_PREFIX) this.#bulkInstruction();
    else if (opcode === VECTOR_PREFIX) this.#vectorInstruction();
  }

  /** A type and a table. */
  #indirectCall(): void {
    this.#number(LABELS);
    this.#number(SELDOM_VARIED);
  }

  #bulkInstruction(): void {
    const opcode = this.#number(OPCODES);
    if (opcode >= 10) this.#bytes(SELDOM_VARIED, opcode === 10 ? 2 : 1); // the memories of a copy or a fill
  }

  #vectorInstruction(): void {
    const opcode = this.#number(OPCODES);
    if (opcode <= 11 || (opcode >= 84 && opcode <= 93)) this.#access();
    if (opcode === 12 || opcode === 13) this.#bytes(FLOATS, 16); // constants and shuffles
    if ((opcode >= 21 && opcode <= 34) || (opcode >= 84 && opcode <= 91)) this.#byte(OPCODES); // a lane
  }

  /** An alignment and an offset. */
  #access(): void {
    this.#number(SELDOM_VARIED);
    this.#number(OFFSETS);
  }

  /** An unsigned LEB128. It also passes over a signed one. */
  #number(stream: number): number {
    const byte = this.#byte(stream);
    return byte < 128 ? byte : byte - 128 + 128 * this.#number(stream);
  }

  #bytes(stream: number, count: number): void {
    for (let left = count; left > 0; left--) this.#byte(stream);
  }

  #byte(stream: number): number {
    return this.#move(stream, this.#at++);
  }
}
