import type { Game } from "lockstride";

import { has } from "../read.js";

/** A move longer than this in one tick is a teleport, and is not drawn. */
const LONGEST = 4;
const NONE = new Float64Array();

/** Some numbers between the last tick and the one before, so that any frame rate is smooth. */
export class Motion {
  #before = NONE;
  #stamp = "";
  #game: Game | undefined;

  constructor(readonly read: (game: Game) => Float64Array) {}

  /** It is empty in a game that lacks the column. */
  static of(column: string): Motion {
    return new Motion((game) => (has(game, column) ? (game.column(column) as Float64Array) : NONE));
  }

  beforeStep(game: Game): void {
    const now = this.read(game);
    if (this.#before.length !== now.length) this.#before = new Float64Array(now.length);
    this.#before.set(now);
    this.#game = game;
    this.#stamp = `${game.epoch()} ${game.tick() + 1}`;
  }

  /** Gives the number at an index. */
  at(game: Game, alpha: number): (index: number) => number {
    const now = this.read(game);
    const isFresh = game === this.#game && this.#stamp === `${game.epoch()} ${game.tick()}`;
    const before = isFresh && this.#before.length === now.length ? this.#before : now;
    return (index) => {
      const from = before[index] ?? 0;
      const to = now[index] ?? 0;
      return Math.abs(to - from) > LONGEST ? to : from + (to - from) * alpha;
    };
  }
}
