// Reads and writes as much of WebAssembly's binary format as the build's own passes need.

export const CUSTOM_SECTION = 0;
const TYPE_SECTION = 1;
const FUNCTION_SECTION = 3;
const GLOBAL_SECTION = 6;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;
const DATA_SECTION = 11;
/** The magic number and the version. */
export const HEADER_BYTES = 8;

export const TYPE = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b };
export const OP = {
  unreachable: 0x00,
  nop: 0x01,
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  call: 0x10,
  callIndirect: 0x11,
  drop: 0x1a,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  localTee: 0x22,
  globalGet: 0x23,
  globalSet: 0x24,
  firstLoad: 0x28,
  firstStore: 0x36,
  lastStore: 0x3e,
  memorySize: 0x3f,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  firstArithmetic: 0x45,
  i32Add: 0x6a,
  i32Sub: 0x6b,
  lastArithmetic: 0xc4,
  miscPrefix: 0xfc,
  vectorPrefix: 0xfd,
};

/**
 * @typedef {object} Instruction
 * @property {number} opcode
 * @property {Buffer} bytes As it was read.
 * @property {number} [local] The one that it gets or sets. This is what is written.
 * @property {number[]} [labels] Where it may branch to.
 *
 * @typedef {object} Func
 * @property {number} params
 * @property {number[]} locals Their types, with the parameters first.
 * @property {Instruction[]} code
 */

class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  byte() {
    return this.bytes.readUInt8(this.at++);
  }

  /** An unsigned LEB128. It also passes over a signed one. */
  number() {
    const byte = this.byte();
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  numberBytes() {
    const start = this.at;
    this.number();
    return this.bytes.subarray(start, this.at);
  }

  take(count) {
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  sized() {
    return this.take(this.number());
  }

  list(readItem) {
    return Array.from({ length: this.number() }, () => readItem(this));
  }

  rest(readItem) {
    const items = [];
    while (this.at < this.bytes.length) items.push(readItem(this));
    return items;
  }
}

/**
 * @param {Buffer} module
 * @returns {Func[]} Those that it does not import.
 */
export function readFunctions(module) {
  const section = (id) => sectionOf(module, id);
  const signatures = section(TYPE_SECTION).list(readSignature);
  const params = section(FUNCTION_SECTION).list((reader) => signatures[reader.number()].params);
  const bodies = section(CODE_SECTION).list((reader) => reader.sized());
  return bodies.map((body, index) => readFunction(new Reader(body), params[index]));
}

/**
 * @param {Buffer} module
 * @param {Func[]} functions To take the place of its own.
 * @returns {Buffer}
 */
export function withFunctions(module, functions) {
  const code = [...leb128(functions.length), ...functions.flatMap((func) => sized(writeFunction(func)))];
  return withSections(module, { [CODE_SECTION]: () => code });
}

/**
 * @param {Buffer} module
 * @param {number[]} params The types that each takes. They return nothing, and have no other locals.
 * @param {Instruction[][]} bodies Those of more functions, to follow its own.
 * @returns {Buffer}
 */
export function withProcedures(module, params, bodies) {
  const FUNCTION_TYPE = 0x60;
  const type = leb128(sectionOf(module, TYPE_SECTION).number());
  const write = (code) => sized(writeFunction({ params: params.length, locals: params, code }));
  return withSections(module, {
    [TYPE_SECTION]: appending([[FUNCTION_TYPE, ...sized(params), ...sized([])]]),
    [FUNCTION_SECTION]: appending(bodies.map(() => type)),
    [CODE_SECTION]: appending(bodies.map(write)),
  });
}

/** How many it imports. They take the first indexes. */
export function importedFunctions(module) {
  return WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function").length;
}

/**
 * @param {Buffer} module One that has globals and exports, and imports no global.
 * @param {string} name
 * @param {number} value An `i32`.
 * @returns {Buffer}
 */
export function withExportedConstant(module, name, value) {
  const [IMMUTABLE, GLOBAL_EXPORT] = [0, 3];
  const index = leb128(sectionOf(module, GLOBAL_SECTION).number());
  return withSections(module, {
    [GLOBAL_SECTION]: appending([[TYPE.i32, IMMUTABLE, OP.i32Const, ...signedLeb128(value), OP.end]]),
    [EXPORT_SECTION]: appending([[...sized(Buffer.from(name)), GLOBAL_EXPORT, ...index]]),
  });
}

/**
 * @param {Buffer} module As Rust links it, with each segment at a constant address.
 * @returns {{ address: number, bytes: Buffer }[]} Its constants. The bytes are the module's own, and no copy.
 */
export function readData(module) {
  return sectionOf(module, DATA_SECTION).list((reader) => {
    const [mode, opcode, address, end] = [reader.byte(), reader.byte(), reader.number(), reader.byte()];
    if (mode !== 0 || opcode !== OP.i32Const || end !== OP.end) throw new Error("a segment has no constant address");
    return { address, bytes: reader.sized() };
  });
}

export const leb128 = (number) => (number < 128 ? [number] : [128 + (number % 128), ...leb128(number >>> 7)]);
const signedLeb128 = (number) =>
  number >= -64 && number < 64 ? [number & 127] : [128 | (number & 127), ...signedLeb128(number >> 7)];
export const sized = (bytes) => [...leb128(bytes.length), ...bytes];

/** @returns {Instruction} */
export const instruction = (...bytes) => readInstruction(new Reader(Buffer.from(bytes)));
export const constant = (value) => instruction(OP.i32Const, ...signedLeb128(value));

/** @param {Instruction} instruction An `i32.const`. */
export function constantOf({ bytes }) {
  const bits = 7 * (bytes.length - 1);
  return Number(BigInt.asIntN(bits, BigInt(new Reader(bytes.subarray(1)).number())));
}

/** A plain load or store ends with its offset, after a byte for its alignment. */
const offsetStart = ({ opcode }) => (opcode === OP.vectorPrefix ? 3 : 2);
export const offsetOf = (access) => new Reader(access.bytes.subarray(offsetStart(access))).number();
export const withOffset = (access, offset) =>
  instruction(...access.bytes.subarray(0, offsetStart(access)), ...leb128(offset));
export const calleeOf = (call) => new Reader(call.bytes.subarray(1)).number();

/**
 * What stays with the opcodes when a module is packed, near enough: those of an instruction, and 0 for a local's index.
 */
export function opcodesOf({ opcode, bytes, local }) {
  if (local !== undefined) return [opcode, 0];
  return opcode >= OP.miscPrefix ? [opcode, bytes[1]] : [opcode];
}

/**
 * An instruction's bytes: its opcode with any that a prefix brings, its LEB128s, and the plain bytes after those.
 *
 * @param {Instruction} instruction
 * @returns {{ start: Buffer, numbers: Buffer[], rest: Buffer }}
 */
export function operandsOf({ opcode, bytes, local, labels }) {
  const reader = new Reader(bytes);
  reader.byte();
  // The count of a table's labels is left with its opcode.
  if (opcode === OP.brTable) reader.number();
  const count = labels?.length ?? (local === undefined ? immediates(opcode, reader)[0] : 1);
  const start = bytes.subarray(0, reader.at);
  const numbers = Array.from({ length: count }, () => reader.numberBytes());
  return { start, numbers, rest: bytes.subarray(reader.at) };
}

/**
 * All of a module but the sizes of its functions. `locals` has each LEB128 that declares those.
 *
 * @param {Buffer} module
 * @returns {{ head: Buffer, functions: { locals: Buffer[], code: Instruction[] }[], tail: Buffer }}
 */
export function cutAtFunctions(module) {
  const reader = sectionOf(module, CODE_SECTION);
  const place = () => reader.bytes.byteOffset - module.byteOffset + reader.at;
  const count = reader.number();
  const head = module.subarray(0, place());
  const functions = Array.from({ length: count }, () => {
    const body = new Reader(reader.sized());
    const locals = Array.from({ length: 1 + 2 * new Reader(body.bytes).number() }, () => body.numberBytes());
    return { locals, code: body.rest(readInstruction) };
  });
  return { head, functions, tail: module.subarray(place()) };
}

function readSections(module) {
  return new Reader(module.subarray(HEADER_BYTES)).rest((reader) => ({ id: reader.byte(), contents: reader.sized() }));
}

function sectionOf(module, id) {
  return new Reader(readSections(module).find((section) => section.id === id).contents);
}

/** `edits` has a function of the contents for each section that changes, by its id. */
function withSections(module, edits) {
  const sections = readSections(module).flatMap(({ id, contents }) => {
    const edited = edits[id]?.(contents) ?? contents;
    return [Buffer.from([id, ...leb128(edited.length)]), Buffer.from(edited)];
  });
  return Buffer.concat([module.subarray(0, HEADER_BYTES), ...sections]);
}

/** An edit of a section that is a list. */
function appending(items) {
  return (contents) => {
    const reader = new Reader(contents);
    return [...leb128(reader.number() + items.length), ...contents.subarray(reader.at), ...items.flat()];
  };
}

function readSignature(reader) {
  return { form: reader.byte(), params: reader.sized(), results: reader.sized() };
}

function readFunction(reader, params) {
  const runs = reader.list(() => Array(reader.number()).fill(reader.byte()));
  return { params: params.length, locals: [...params, ...runs.flat()], code: reader.rest(readInstruction) };
}

function writeFunction({ params, locals, code }) {
  const runs = [];
  for (const type of locals.slice(params)) {
    if (runs.at(-1)?.type !== type) runs.push({ type, count: 0 });
    runs.at(-1).count++;
  }
  return [
    ...leb128(runs.length),
    ...runs.flatMap(({ type, count }) => [...leb128(count), type]),
    ...code.flatMap(({ opcode, bytes, local }) => (local === undefined ? [...bytes] : [opcode, ...leb128(local)])),
  ];
}

function readInstruction(reader) {
  const start = reader.at;
  const opcode = reader.byte();
  const within = (first, last) => opcode >= first && opcode <= last;
  let local;
  let labels;
  if (within(OP.localGet, OP.localTee)) local = reader.number();
  else if (within(OP.br, OP.brIf)) labels = [reader.number()];
  else if (opcode === OP.brTable) labels = [...reader.list(() => reader.number()), reader.number()];
  else {
    const [numbers, bytes] = immediates(opcode, reader);
    for (let read = 0; read < numbers; read++) reader.number();
    reader.take(bytes);
  }
  return { opcode, bytes: reader.bytes.subarray(start, reader.at), local, labels };
}

/**
 * How many LEB128s follow an opcode, and then how many plain bytes. It knows what Rust emits with `simd128`, and
 * refuses the rest: exceptions and tail calls, for one, would branch in ways that the passes do not follow.
 */
function immediates(opcode, reader) {
  const prefixed = opcode >= OP.miscPrefix ? reader.number() : undefined;
  const within = (first, last) => (prefixed ?? opcode) >= first && (prefixed ?? opcode) <= last;
  if (opcode === OP.miscPrefix) {
    // Saturating conversions, `memory.copy` and `memory.fill`.
    if (within(0, 7)) return [0, 0];
    if (prefixed === 10) return [2, 0];
    if (prefixed === 11) return [1, 0];
  } else if (opcode === OP.vectorPrefix) {
    // Loads and stores, the same of one lane, constants and shuffles, lanes, and arithmetic.
    if (within(0, 11) || within(92, 93)) return [2, 0];
    if (within(84, 91)) return [2, 1];
    if (within(12, 13)) return [0, 16];
    if (within(21, 34)) return [0, 1];
    if (within(14, 255)) return [0, 0];
  } else if (prefixed === undefined) {
    if (within(OP.firstArithmetic, OP.lastArithmetic) || within(OP.drop, OP.select)) return [0, 0];
    if ([OP.unreachable, OP.nop, OP.else, OP.end, OP.return].includes(opcode)) return [0, 0];
    if (within(OP.block, OP.if) || opcode === OP.call) return [1, 0];
    if (within(OP.globalGet, OP.globalSet) || within(OP.memorySize, OP.i64Const)) return [1, 0];
    if (within(OP.firstLoad, OP.lastStore) || opcode === OP.callIndirect) return [2, 0];
    if (opcode === OP.f32Const) return [0, 4];
    if (opcode === OP.f64Const) return [0, 8];
  }
  throw new Error(`the build does not know the instruction 0x${opcode.toString(16)} ${prefixed ?? ""}`.trim());
}
