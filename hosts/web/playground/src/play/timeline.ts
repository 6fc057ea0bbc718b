import type { Game, Snapshot } from "lockstride";

const TICKS_APART = 20;
/** The oldest checkpoints go once there are more than this, or they take more memory than this. */
const MAX_CHECKPOINTS = 1800;
const MAX_BYTES = 256 << 20;

/** The turns that follow a tick. */
export interface Branch<Turn> {
  readonly tick: number;
  readonly turns: readonly Turn[];
}

/**
 * The recent past of a game, and any future that is recorded: a snapshot now and then, and the turn of every tick. The game
 * is deterministic, so any tick between two snapshots is had by playing on from the earlier one.
 */
export class Timeline<Turn> {
  /** The ticks are counted here, since those of a replay in which a save was loaded need not rise. */
  first: number;
  now: number;
  readonly #game: Game;
  readonly #play: (turn: Turn, tick: number) => void;
  /** From the first tick to the furthest that has been played. */
  readonly #checkpoints: Snapshot[];
  #turns: Turn[];

  /** `play` makes the step that leads to a tick. */
  constructor(game: Game, play: (turn: Turn, tick: number) => void, future: readonly Turn[]) {
    this.first = this.now = game.tick();
    this.#game = game;
    this.#play = play;
    this.#checkpoints = [game.snapshot()];
    this.#turns = [...future];
  }

  get last(): number {
    return this.first + this.#turns.length;
  }

  /** The turn that led to the present tick. */
  get turn(): Turn | undefined {
    return this.#turns[this.now - this.first - 1];
  }

  /** The turns that are recorded after the present tick. */
  get future(): Turn[] {
    return this.#turns.slice(this.now - this.first);
  }

  /** Plays the next tick as it was recorded, if there is one. */
  playOn(): void {
    const turn = this.#turns[this.now - this.first];
    if (turn === undefined) return;
    this.#play(turn, ++this.now);
    if (this.now === this.first + this.#checkpoints.length * TICKS_APART) this.#addCheckpoint();
  }

  /** Puts other turns after a tick, goes there, and gives back those that were there. */
  replace({ tick, turns }: Branch<Turn>): Branch<Turn> {
    this.seek(tick);
    const dropped = this.#turns.splice(tick - this.first);
    this.#checkpoints.splice(this.#indexAt(tick) + 1).forEach((undone) => undone.free());
    for (const turn of turns) this.#turns.push(turn);
    return { tick, turns: dropped };
  }

  /** Goes toward a tick until the deadline, and says whether it is there. */
  seek(wanted: number, deadline = Infinity): boolean {
    const tick = Math.min(Math.max(wanted, this.first), this.last);
    const index = Math.min(this.#indexAt(tick), this.#checkpoints.length - 1);
    if (tick < this.now || this.first + index * TICKS_APART > this.now) this.#restore(index);
    return this.playTo(tick, deadline);
  }

  /** The same, but through every tick on the way. */
  playTo(tick: number, deadline = Infinity): boolean {
    while (this.now < tick) {
      this.playOn();
      if (performance.now() > deadline) break;
    }
    return this.now >= tick;
  }

  /** Plays a past tick again, with those since the checkpoint before it, and comes back. */
  revisit(tick: number): void {
    const { now } = this;
    const present = this.#game.snapshot();
    this.#restore(this.#indexAt(tick - 1));
    this.playTo(tick);
    this.#game.restore(present);
    this.now = now;
    present.free();
  }

  #restore(index: number): void {
    this.#game.restore(this.#checkpoints[index] as Snapshot);
    this.now = this.first + index * TICKS_APART;
  }

  #indexAt(tick: number): number {
    return Math.floor((tick - this.first) / TICKS_APART);
  }

  #addCheckpoint(): void {
    const snapshot = this.#game.snapshot();
    const count = this.#checkpoints.push(snapshot);
    if (count > MAX_CHECKPOINTS || (count > 2 && count * snapshot.copiedBytes > MAX_BYTES)) {
      this.#checkpoints.shift()?.free();
      this.#turns = this.#turns.slice(TICKS_APART);
      this.first += TICKS_APART;
    }
  }
}
