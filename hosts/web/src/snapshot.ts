import * as encode from "./encode.js";
import { invalid } from "./error.js";
import { type Instance, parse } from "./instance.js";

/** All the state of a game at one tick. It lives in that game's memory until it is freed or collected. */
export interface Snapshot {
  readonly tick: number;
  /** The bytes that taking or restoring it copies. */
  readonly copiedBytes: number;
  /** Gives its memory back now. The garbage collector cannot see how large it is, and may take its time. */
  free(): void;
}

/** @internal The snapshots of one game, which the module knows by number. */
export class Snapshots {
  readonly #instance: Instance;
  readonly #ids = new WeakMap<Snapshot, Uint8Array>();
  readonly #collected = new FinalizationRegistry((id: Uint8Array) => {
    this.#free(id);
  });
  #count = 0;

  constructor(instance: Instance) {
    this.#instance = instance;
  }

  take(tick: number): Snapshot {
    const id = encode.whole(this.#count++, "a snapshot");
    const copiedBytes = parse(this.#instance.request("snapshot", [id]).pop()) as number;
    const snapshot: Snapshot = { tick, copiedBytes, free: this.#free.bind(this, id) };
    this.#ids.set(snapshot, id);
    this.#collected.register(snapshot, id);
    return snapshot;
  }

  restore(snapshot: Snapshot): void {
    const id = this.#ids.get(snapshot);
    if (!id) throw invalid("that is not a snapshot of this game; `save` and `loadSave` carry state between games");
    this.#instance.request("restore", [id]);
  }

  #free(id: Uint8Array): void {
    if (!this.#instance.isStopped) this.#instance.request("free", [id]);
  }
}
