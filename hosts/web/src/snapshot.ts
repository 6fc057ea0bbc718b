import * as encode from "./encode.js";
import { invalid } from "./error.js";
import { type Instance, parse } from "./instance.js";

/** All the state of a game at one tick. It takes memory until it is freed or collected. */
export interface Snapshot {
  readonly tick: number;
  /** The bytes that taking or restoring it copies. */
  readonly copiedBytes: number;
  /** Gives its memory back now. The garbage collector cannot see how large it is, and may take its time. */
  free(): void;
}

/** A snapshot as the module knows it. */
interface Kept {
  readonly id: Uint8Array;
  /** What it takes of the memory's budget. */
  heldBytes: number;
  /** Its rows, if they were moved out so that the memory need not grow. */
  bulk?: Uint8Array[];
}

/** @internal The snapshots of one game. */
export class Snapshots {
  readonly #instance: Instance;
  readonly #kept = new WeakMap<Snapshot, Kept>();
  readonly #collected = new FinalizationRegistry((kept: Kept) => {
    this.#free(kept);
  });
  #count = 0;
  #heldBytes = 0;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  take(tick: number): Snapshot {
    const id = encode.whole(this.#count++, "a snapshot");
    const copiedBytes = parse(this.#instance.request("snapshot", [id]).pop()) as number;
    const kept: Kept =
      this.#heldBytes + copiedBytes > this.#instance.memory.snapshotBudget
        ? { id, heldBytes: 0, bulk: this.#instance.request("moveOut", [id]) }
        : { id, heldBytes: copiedBytes };
    this.#heldBytes += kept.heldBytes;
    const snapshot: Snapshot = { tick, copiedBytes, free: this.#free.bind(this, kept) };
    this.#kept.set(snapshot, kept);
    this.#collected.register(snapshot, kept);
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    const kept = this.#kept.get(snapshot);
    if (!kept) throw invalid("that is not a snapshot of this game; `save` and `loadSave` carry state between games");
    this.#instance.request(kept.bulk ? "restoreMoved" : "restore", [kept.id, ...(kept.bulk ?? [])]);
  }

  #free(kept: Kept): void {
    if (!this.#instance.isStopped) this.#instance.request("free", [kept.id]);
    this.#heldBytes -= kept.heldBytes;
    kept.heldBytes = 0;
    kept.bulk = undefined;
  }
}
