import type { ColumnArray, Layout, Scalar } from "./types.js";

/** Where a column is in the module's memory. */
export interface Place {
  readonly type: Scalar;
  readonly width: number;
  readonly rows: number;
  readonly address: number;
}

interface ArrayType {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): ColumnArray<ArrayBuffer>;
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

export function view(buffer: ArrayBuffer, { type, width, rows, address }: Place): ColumnArray<ArrayBuffer> {
  return new ARRAYS[type](buffer, address, rows * width);
}

/** What the tables hold when they are full, without their lazy columns. */
export function fullBytes({ kinds }: Layout): number {
  const columns = kinds.flatMap(({ capacity, columns }) =>
    columns.filter(({ lazy }) => !lazy).map(({ type, width }) => capacity * width * ARRAYS[type].BYTES_PER_ELEMENT),
  );
  return columns.reduce((sum, bytes) => sum + bytes, 0);
}
