// Each place that may panic is a constant with its file, line and column. No error shows the column, which compresses badly.

import { readData } from "./wasm-binary.js";

/** A `core::panic::Location` is four words: the address and the length of a name that ends in a zero, a line and a column. */
const [LENGTH, COLUMN, SIZE] = [4, 12, 16];
const ENDING = ".rs\0";

/**
 * @param {Buffer} module
 * @returns {Buffer} A copy in which all those columns are 0.
 */
export function withoutColumns(module) {
  const copy = Buffer.from(module);
  const [{ address, bytes }] = readData(copy);
  for (let at = 0; at + SIZE <= bytes.length; at += 4) {
    const [name, length] = [bytes.readUInt32LE(at) - address, bytes.readUInt32LE(at + LENGTH)];
    const isPlace = name >= 0 && bytes.indexOf(0, name) === name + length && endsWith(bytes, name + length + 1, ENDING);
    if (isPlace) bytes.writeUInt32LE(0, at + COLUMN);
  }
  return copy;
}

const endsWith = (bytes, end, text) => bytes.toString("latin1", end - text.length, end) === text;
