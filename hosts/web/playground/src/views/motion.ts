import type { Game } from "lockstride";

/** A move longer than this in one tick is a teleport, and is not drawn. */
const LONGEST = 4;

/** A column between the last tick and the one before, so that any frame rate is smooth. */
export class Motion {
  #before = new Float64Array();
  #stamp = "";

  constructor(readonly column: string) {}

  beforeStep(game: Game): void {
    const now = this.#now(game);
    if (this.#before.length !== now.length) this.#before = new Float64Array(now.length);
    this.#before.set(now);
    this.#stamp = `${game.epoch()} ${game.tick() + 1}`;
  }

  /** Gives the number at an index of the column. */
  at(game: Game, alpha: number): (index: number) => number {
    const now = this.#now(game);
    const isFresh = this.#stamp === `${game.epoch()} ${game.tick()}` && this.#before.length === now.length;
    const before = isFresh ? this.#before : now;
    return (index) => {
      const from = before[index] ?? 0;
      const to = now[index] ?? 0;
      return Math.abs(to - from) > LONGEST ? to : from + (to - from) * alpha;
    };
  }

  #now(game: Game): Float64Array {
    return game.column(this.column) as Float64Array;
  }
}
