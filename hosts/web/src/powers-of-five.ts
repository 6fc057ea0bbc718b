// The table with which Rust's standard library reads floats. It is 10 kB that gzip cannot shrink, so the build leaves
// it out of the module, once it has found that these very bytes are there.

const [LEAST, GREATEST] = [-342, 308];
/** Down to this exponent, the reciprocals are rounded up. */
const LEAST_ROUNDED_UP = -27;

let table: Uint8Array | undefined;

/** @internal The leading 128 bits of each power, as a high and a low `u64`. */
export function powersOfFive(): Uint8Array {
  if (table) return table;
  const words = Array.from({ length: GREATEST - LEAST + 1 }, (_, index) => leadingBits(LEAST + index));
  return (table = new Uint8Array(BigUint64Array.from(words.flatMap((bits) => [bits >> 64n, bits])).buffer));
}

function leadingBits(exponent: number): bigint {
  const power = 5n ** BigInt(Math.abs(exponent));
  const length = BigInt(power.toString(2).length);
  if (exponent >= 0) return (power << 128n) >> length;
  return (1n << (length + 127n)) / power + BigInt(exponent >= LEAST_ROUNDED_UP);
}
