import type { Game, Snapshot } from "lockstride";

import type { Intent } from "./controls.js";

const TICKS_APART = 20;
/** The oldest checkpoints go once there are more than this, or they take more memory than this. */
const MAX_CHECKPOINTS = 1800;
const MAX_BYTES = 256 << 20;

/**
 * The recent past of a game: a snapshot now and then, and the intent of every tick. The game is deterministic, so any
 * tick between two snapshots is had by playing on from the earlier one.
 */
export class Timeline {
  readonly #game: Game;
  readonly #play: (intent: Intent) => void;
  readonly #checkpoints: [Snapshot, ...Snapshot[]];
  /** From the first checkpoint on. */
  readonly #intents: Intent[] = [];

  constructor(game: Game, play: (intent: Intent) => void) {
    [this.#game, this.#play, this.#checkpoints] = [game, play, [game.snapshot()]];
  }

  get first(): number {
    return this.#checkpoints[0].tick;
  }

  get last(): number {
    return this.first + this.#intents.length;
  }

  /** The intent that led to the present tick. */
  get intent(): Intent | undefined {
    return this.#intents[this.#game.tick() - this.first - 1];
  }

  /** Plays a new tick, in place of any future that there was. */
  advance(intent: Intent): void {
    const tick = this.#game.tick();
    const checkpoints = this.#checkpoints;
    this.#intents.length = tick - this.first;
    checkpoints.splice(this.#indexAt(tick) + 1).forEach((undone) => undone.free());
    this.#intents.push(intent);
    this.#play(intent);
    if (this.#intents.length % TICKS_APART === 0) this.#addCheckpoint();
  }

  seek(wanted: number): void {
    const tick = Math.min(Math.max(wanted, this.first), this.last);
    const checkpoint = this.#checkpoints[this.#indexAt(tick)] ?? this.#checkpoints[0];
    if (tick < this.#game.tick() || checkpoint.tick > this.#game.tick()) this.#game.restore(checkpoint);
    this.#playTo(tick);
  }

  /** A replay file, from the first tick to the present one. */
  record(): Uint8Array<ArrayBuffer> {
    const tick = this.#game.tick();
    this.#game.restore(this.#checkpoints[0]);
    this.#game.startRecording();
    this.#playTo(tick);
    return this.#game.stopRecording();
  }

  #playTo(tick: number): void {
    this.#intents.slice(this.#game.tick() - this.first, tick - this.first).forEach((intent) => this.#play(intent));
  }

  #indexAt(tick: number): number {
    return Math.floor((tick - this.first) / TICKS_APART);
  }

  #addCheckpoint(): void {
    const snapshot = this.#game.snapshot();
    const count = this.#checkpoints.push(snapshot);
    if (count > MAX_CHECKPOINTS || (count > 2 && count * snapshot.copiedBytes > MAX_BYTES)) {
      this.#checkpoints.shift()?.free();
      this.#intents.splice(0, TICKS_APART);
    }
  }
}
