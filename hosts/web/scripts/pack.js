// Packs a module for its download. ../src/packing.ts has the format.

import { importSource } from "./source.js";
import { CUSTOM_SECTION, cutAtFunctions, HEADER_BYTES, leb128, OP, operandsOf, sized } from "./wasm-binary.js";

const { BYTE, END, LITERAL, LONG_CODES, NUMBER, OPERANDS, PACKED, unpack } = await importSource("packing.ts");

/**
 * @typedef {{ sort: number, stream?: string, bytes: Buffer }} Part Unless its bytes are literal, it names their stream.
 * @typedef {Part[]} Phrase What one code stands for. An empty one ends a function.
 */

/**
 * @param {Buffer} module
 * @returns {Buffer}
 */
export function packed(module) {
  const { head, functions, tail } = cutAtFunctions(module);
  const phrases = functions.flatMap(({ locals, code }) => [declarationOf(locals), ...phrasesOf(code), []]);
  const { operands, templates } = deal(phrases);
  const { table, codes } = encode(templates);
  const streams = [head, tail, table, codes, ...operands].map((bytes) => Buffer.from(bytes));
  const lengths = Uint32Array.of(module.length, streams.length, ...streams.map(({ length }) => length));
  const section = Buffer.concat([Buffer.from(sized(Buffer.from(PACKED))), Buffer.from(lengths.buffer), ...streams]);
  const start = Buffer.from([...module.subarray(0, HEADER_BYTES), CUSTOM_SECTION, ...leb128(section.length)]);
  const pack = Buffer.concat([start, section]);
  if (!module.equals(unpack(new WebAssembly.Module(pack)))) throw new Error("the module does not unpack to itself");
  return pack;
}

const literal = (bytes) => ({ sort: LITERAL, bytes });
const plain = (stream, bytes) => ({ sort: BYTE, stream, bytes });
const number = (stream, bytes) => ({ sort: NUMBER, stream, bytes });

/** @returns {Phrase} */
function declarationOf([count, ...runs]) {
  return [literal(count), plain("locals", Buffer.concat(runs))];
}

/**
 * An `i32.const` goes with the instruction after it, which tells whether it is an offset, a shift or an address.
 *
 * @returns {Phrase[]}
 */
function phrasesOf(code) {
  const phrases = [];
  for (let at = 0; at < code.length; at++) {
    const [first, next] = [code[at], code[at + 1]];
    const isPair = first.opcode === OP.i32Const && next.opcode !== OP.i32Const;
    phrases.push(isPair ? [...partsOf(first, `i32 ${next.opcode}`), ...partsOf(code[++at])] : partsOf(first));
  }
  return phrases;
}

/**
 * What seldom varies is literal, and so is the index of a local, since the build makes those repeat with their code.
 *
 * @returns {Part[]}
 */
function partsOf(instruction, streamOfI32 = "i32") {
  const { opcode } = instruction;
  const { start, numbers, rest } = operandsOf(instruction);
  const allIn = (stream) => [literal(start), ...numbers.map((bytes) => number(stream, bytes))];
  if (opcode === OP.i32Const) return allIn(streamOfI32);
  if (opcode === OP.i64Const) return allIn("i64");
  if (opcode === OP.call) return allIn("callees");
  if (opcode >= OP.br && opcode <= OP.brTable) return allIn("labels");
  if (opcode === OP.callIndirect) return [literal(start), number("types", numbers[0]), literal(numbers[1])];
  // An alignment, an offset, and perhaps a lane.
  if (numbers.length === 2) return [literal(start), literal(numbers[0]), number("offsets", numbers[1]), literal(rest)];
  if (rest.length > 1) return [literal(start), plain(`constants ${rest.length}`, rest)];
  return [literal(instruction.bytes)];
}

/** Deals the operands out into their streams, and gives each phrase's template as a string of bytes. */
function deal(phrases) {
  const names = [...new Set(phrases.flat().flatMap(({ stream }) => stream ?? []))].sort();
  const operands = Array.from({ length: 2 * names.length }, () => []);
  const stepsOf = ({ sort, stream, bytes }) => {
    if (sort === LITERAL) return [...bytes].flatMap((byte) => [LITERAL, byte]);
    const index = 2 * names.indexOf(stream);
    bytes.forEach((byte, at) => operands[sort === NUMBER && at > 0 ? index + 1 : index].push(byte));
    return Array(sort === NUMBER ? 1 : bytes.length)
      .fill([sort, OPERANDS + index])
      .flat();
  };
  return { operands, templates: phrases.map((parts) => String.fromCharCode(...parts.flatMap(stepsOf), END, 0)) };
}

/** The table of the different templates, and the code of each in turn. The most used get the short codes. */
function encode(templates) {
  const uses = new Map();
  for (const template of templates) uses.set(template, (uses.get(template) ?? 0) + 1);
  const byUse = [...uses.keys()].sort((a, b) => uses.get(b) - uses.get(a));
  if (byUse.length > LONG_CODES + 256 * (256 - LONG_CODES)) throw new Error("too many templates: lower LONG_CODES");
  // Sorted, the table compresses better, and the empty template gets the code 0.
  const ordered = [...byUse.slice(0, LONG_CODES).sort(), ...byUse.slice(LONG_CODES).sort()];
  const bytesOf = (code, past = code - LONG_CODES) => (past < 0 ? [code] : [LONG_CODES + (past >> 8), past & 255]);
  const codes = new Map(ordered.map((template, code) => [template, bytesOf(code)]));
  return { table: Buffer.from(ordered.join(""), "latin1"), codes: templates.flatMap((it) => codes.get(it)) };
}
