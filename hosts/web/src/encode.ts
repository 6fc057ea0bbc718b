// Arguments as the bytes that the module reads. Plain JavaScript has no types to lean on, so each one is checked here.

import { invalid } from "./error.js";
import type { Input } from "./types.js";

const MAX_AXES = 8;
const INPUT_BYTES = 8 + 4 * MAX_AXES;
const MAX_DEPTH = 128;
const encoder = new TextEncoder();

export function text(value: unknown, what: string): Uint8Array {
  if (typeof value !== "string") throw invalid(`${what} must be a string, not ${show(value)}`);
  return encoder.encode(value);
}

export function number(value: unknown, what: string): Uint8Array {
  return numbers([value], what);
}

export function numbers(values: ArrayLike<unknown>, what: string): Uint8Array {
  return bytes(
    Float64Array.from(values, (value) => toNumber(value, what)),
    what,
  );
}

export function flag(value: boolean): Uint8Array {
  return number(value ? 1 : 0, "a flag");
}

/** A handle, a row or a count. */
export function whole(value: unknown, what: string): Uint8Array {
  const found = toNumber(value, what);
  if (!Number.isSafeInteger(found) || found < 0) throw invalid(`${what} must be a whole number, not ${show(value)}`);
  return number(found, what);
}

export function entity(value: unknown): Uint8Array {
  return whole(value, "an entity");
}

export function bytes(value: unknown, what: string): Uint8Array {
  if (!ArrayBuffer.isView(value)) throw invalid(`${what} must be a typed array, not ${show(value)}`);
  try {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  } catch {
    throw invalid(`${what} cannot be read, since the array's buffer is detached`);
  }
}

export function inputs(list: readonly Input[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(list.length * INPUT_BYTES));
  list.forEach(({ buttons = 0, axes = [], ...rest }, row) => {
    const [extra] = Object.keys(rest);
    if (extra !== undefined) throw invalid(`an input has \`buttons\` and \`axes\`, and no \`${extra}\``);
    if (axes.length > MAX_AXES) throw invalid(`an input has at most ${MAX_AXES} axes, not ${axes.length}`);
    view.setBigUint64(row * INPUT_BYTES, bits(buttons), true);
    for (let axis = 0; axis < axes.length; axis++) {
      view.setFloat32(row * INPUT_BYTES + 8 + 4 * axis, toNumber(axes[axis], "an axis"), true);
    }
  });
  return new Uint8Array(view.buffer);
}

export function json(value: unknown): Uint8Array {
  return encoder.encode(stringify(value, 0));
}

/** `JSON.stringify` would turn NaN into null and -0 into 0, and knows no bigint and no typed array. */
function stringify(value: unknown, depth: number): string {
  if (depth > MAX_DEPTH) throw invalid(`a value holds itself, or nests more than ${MAX_DEPTH} deep`);
  if (value === null || value === undefined) return "null";
  if (typeof value === "string" || typeof value === "boolean") return JSON.stringify(value);
  if (typeof value === "bigint" || Number.isFinite(value)) return Object.is(value, -0) ? "-0.0" : show(value);
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value as ArrayLike<unknown>, (item) => stringify(item, depth + 1)).join()}]`;
  }
  if (Object.prototype.toString.call(value) !== "[object Object]") throw invalid(`JSON cannot hold ${show(value)}`);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  return `{${members.map(([key, member]) => `${JSON.stringify(key)}:${stringify(member, depth + 1)}`).join()}}`;
}

function bits(buttons: unknown): bigint {
  const found = Number.isSafeInteger(buttons) ? BigInt(buttons as number) : buttons;
  if (typeof found === "bigint" && BigInt.asUintN(64, found) === found) return found;
  throw invalid(`buttons must be a whole number of at most 64 bits, not ${show(buttons)}`);
}

function toNumber(value: unknown, what: string): number {
  if (typeof value === "number") return value;
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  throw invalid(`${what} must be a number, not ${show(value)}`);
}

function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  return Object(value) === value ? Object.prototype.toString.call(value) : String(value);
}
