import type { Entity, Game, Json } from "lockstride";

import { population } from "../read.js";

/** With more entities than this, only the events of the inspected one are kept. */
const CROWD = 300;
const MOST_SHOWN = 60;
const MOST_KEPT = 50_000;
/** The most time to spend on playing the past again, for one entity. */
const RECALL_MS = 2000;
const RECALL_SLICE_MS = 20;

export interface Line {
  readonly tick: number;
  /** What a demo's rules report has none. */
  readonly seq?: number;
  readonly topic: string;
  readonly entity: Entity;
  readonly who: string;
  readonly payload: Readonly<Record<string, Json>>;
}

export interface Past {
  /** The newest first. */
  readonly lines: readonly Line[];
  /** The newest tick whose events are not known, if the lines end for that reason, or else 0. */
  readonly unknown: number;
}

/** The events of a timeline, by tick. A tick that it lacks can be played again. */
export class EventLog {
  readonly isCrowd: boolean;
  #entity: Entity = 0;
  readonly #ticks = new Map<number, readonly Line[]>();
  #kept = 0;
  #recalledMs = 0;

  constructor(readonly game: Game) {
    this.isCrowd = population(game) > CROWD;
  }

  follow(entity: Entity): void {
    if (!this.isCrowd || entity === this.#entity) return;
    this.#entity = entity;
    this.#forget();
  }

  /** Takes in what a step has just delivered. */
  read(): Omit<Line, "tick">[] {
    const events = this.isCrowd && !this.#entity ? [] : this.game.events("*", this.#entity).slice(-MOST_SHOWN);
    return events.map((event) => ({ ...event, who: this.nameOf(event.entity) }));
  }

  nameOf(entity: Entity): string {
    return this.game.nameOf(entity) ?? String(entity || "");
  }

  put(tick: number, lines: readonly Omit<Line, "tick">[]): void {
    if (this.#kept > MOST_KEPT) this.#forget();
    const own = lines.filter(({ entity }) => !this.isCrowd || entity === this.#entity);
    this.#kept += 1 + own.length;
    this.#ticks.set(tick, own.map((line) => ({ ...line, tick })).reverse());
  }

  /** Call it when the ticks after this one have been replaced. */
  dropAfter(tick: number): void {
    for (const later of this.#ticks.keys()) if (later > tick) this.#ticks.delete(later);
  }

  /** The events up to a tick. `revisit` plays one again that is not known, and is given a little time in each call. */
  past(first: number, now: number, revisit: (tick: number) => void): Past {
    const start = performance.now();
    const lines: Line[] = [];
    for (let tick = now; tick > first && lines.length < MOST_SHOWN; tick--) {
      if (!this.#ticks.has(tick)) {
        const before = performance.now();
        if (before - start > RECALL_SLICE_MS || this.#recalledMs > RECALL_MS) return { lines, unknown: tick };
        revisit(tick);
        this.#recalledMs += performance.now() - before;
      }
      lines.push(...(this.#ticks.get(tick) ?? []));
    }
    return { lines: lines.slice(0, MOST_SHOWN), unknown: lines.length < MOST_SHOWN ? first : 0 };
  }

  #forget(): void {
    this.#ticks.clear();
    this.#kept = this.#recalledMs = 0;
  }
}
