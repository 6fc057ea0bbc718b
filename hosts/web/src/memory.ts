// A game's memory. It is an ordinary one, since a shared one takes its whole maximum from the start, and many web APIs
// refuse arrays over it. But growth empties those arrays, so room is made before the first is lent.

const MIB = 2 ** 20;
const PAGE_BYTES = 65536;
/** `--initial-memory` in ../wasm/build.rs. */
const INITIAL_PAGES = 64;
export const MEMORY_RANGE = [INITIAL_PAGES * PAGE_BYTES, 65536 * PAGE_BYTES] as const;

export class Memory {
  readonly wasm: WebAssembly.Memory;
  readonly #maxBytes: number;
  #neededRoom = 0;
  #lent: { readonly buffer: ArrayBuffer; readonly room: number } | undefined;
  #earlierEmptyings = 0;

  constructor(maxBytes: number) {
    this.#maxBytes = maxBytes;
    this.wasm = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: Math.floor(maxBytes / PAGE_BYTES) });
  }

  /** Call it once the game has loaded. Drawing copies the level, and a recording's keyframes take ten times the tables. */
  planRoom(fullTableBytes: number): void {
    this.#neededRoom = 16 * MIB + 2 * this.wasm.buffer.byteLength + 16 * fullTableBytes;
  }

  /** The buffer for a column's array. `makeRoom` grows the memory until so many bytes are free, if it can. */
  lend(makeRoom: (bytes: number) => boolean): ArrayBuffer {
    if (this.#lent?.buffer !== this.wasm.buffer) {
      const emptyings = this.emptyings;
      // The allocator needs a little for itself.
      let room = Math.min(this.#neededRoom, this.#maxBytes - this.wasm.buffer.byteLength - 2 * PAGE_BYTES);
      while (room > MIB && !makeRoom(room)) room = Math.floor(room / 2);
      this.#earlierEmptyings = emptyings;
      this.#lent = { buffer: this.wasm.buffer, room };
    }
    return this.#lent.buffer;
  }

  get isLent(): boolean {
    return this.#lent !== undefined;
  }

  /** The bytes of snapshots that may stay in it. */
  get snapshotBudget(): number {
    return this.#lent ? this.#lent.room / 4 : Infinity;
  }

  /** How often it has outgrown its room, and so emptied the arrays that were lent. */
  get emptyings(): number {
    return this.#earlierEmptyings + Number(this.isLent && this.#lent?.buffer !== this.wasm.buffer);
  }
}
