// Clears the table of ../src/powers-of-five.ts from a module. The script writes it back into each game's memory.

import { importSource } from "./source.js";
import { readData, withExportedConstant } from "./wasm-binary.js";

const { powersOfFive } = await importSource("powers-of-five.ts");

/**
 * @param {Buffer} module
 * @returns {Buffer} A copy that exports the table's address. That is 0 if this Rust has another table, which then
 * stays.
 */
export function withoutFloatTable(module) {
  const copy = Buffer.from(module);
  const [{ address, bytes }] = readData(copy);
  const table = powersOfFive();
  const at = bytes.indexOf(table);
  if (at >= 0) bytes.fill(0, at, at + table.length);
  return withExportedConstant(copy, "powersOfFive", at >= 0 ? address + at : 0);
}
