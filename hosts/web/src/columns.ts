import type { ColumnArray, Scalar } from "./types.js";

/** Where a column is in the module's memory. */
export interface Place {
  readonly type: Scalar;
  readonly width: number;
  readonly rows: number;
  readonly address: number;
}

interface ArrayType {
  readonly name: string;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): ColumnArray;
}

export const ARRAYS: Readonly<Record<Scalar, ArrayType>> = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  u32: Uint32Array,
  i32: Int32Array,
  u64: BigUint64Array,
  i64: BigInt64Array,
  f32: Float32Array,
  f64: Float64Array,
  entity: BigUint64Array,
};

export function view(memory: WebAssembly.Memory, { type, width, rows, address }: Place): ColumnArray {
  return new ARRAYS[type](memory.buffer, address, rows * width);
}
