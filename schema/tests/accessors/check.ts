// Uses what `lockstride schema --emit ts` generates, on a stand-in for a game.
import { type ColumnSource, columns } from "./columns";

const arrays: Record<string, ArrayBufferView> = {
  "platformer platformer.position@1": Float64Array.of(1, 2),
  "class entity.handle@1": BigUint64Array.of(3n),
  "class i64@1": BigInt64Array.of(-8n),
  "class a-b@1": Uint8Array.of(2),
  "class new@1": Uint8Array.of(5),
  "class f32@1": Float64Array.of(0.5),
};
const game: ColumnSource = { column: (name, kind) => arrays[`${kind} ${name}`] };

function expect<T>(found: T, expected: T): void {
  if (found !== expected) throw new Error(`expected ${expected}, found ${found}`);
}

function thrownBy(work: () => void): unknown {
  try {
    return work();
  } catch (error) {
    return error;
  }
}

expect<number>(columns.platformer.position(game)[1], 2);
expect<bigint>(columns.class.entityHandle(game)[0], 3n);
expect<bigint>(columns.class.i64(game)[0], -8n);
expect<number>(columns.class.aB_2(game)[0] + columns.class.new(game)[0], 7);
expect<string>(columns.classA_2.kind, "class-a");
expect(thrownBy(() => columns.class.f32(game)) instanceof TypeError, true);
// @ts-expect-error: a position is no Float32Array.
columns.platformer.position(game) satisfies Float32Array;
