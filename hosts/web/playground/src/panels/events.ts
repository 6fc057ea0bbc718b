import type { Entity, Game, GameEvent } from "lockstride";

import { byId, element, say } from "../dom.js";
import { population } from "../read.js";

const MOST_KEPT = 5000;
const MOST_SHOWN = 60;
/** With more entities than this, only the events of the chosen one are kept. */
const CROWD = 300;

interface Line {
  readonly tick: number;
  readonly who: string;
  readonly event: GameEvent;
}

/** The stream of events, newest first, up to the tick that the timeline is at. */
export class EventLog {
  #lines: Line[] = [];
  #isCrowd = false;
  #newest: Line | null | undefined = null;

  open(game: Game): void {
    [this.#lines, this.#isCrowd] = [[], population(game) > CROWD];
    say("event-scope", this.#isCrowd ? "of the inspected entity" : "");
  }

  /** Takes in what a step has just delivered, in place of any future that there was. */
  add(game: Game, chosen: Entity): void {
    const tick = game.tick();
    this.#lines.length = this.#lines.findLastIndex((line) => line.tick < tick) + 1;
    for (const event of game.events("*", this.#isCrowd ? chosen : 0).slice(-MOST_KEPT)) {
      this.#lines.push({ tick, event, who: game.nameOf(event.entity) ?? String(event.entity || "") });
    }
    this.#lines.splice(0, this.#lines.length - MOST_KEPT);
  }

  show(tick: number): void {
    const lines = this.#lines.filter((line) => line.tick <= tick).slice(-MOST_SHOWN);
    if (lines.at(-1) === this.#newest) return;
    this.#newest = lines.at(-1);
    byId("events", HTMLElement).replaceChildren(...lines.reverse().map(row));
  }
}

function row({ tick, who, event: { seq, topic, payload } }: Line): HTMLElement {
  const short = (_: string, value: unknown): unknown => (typeof value === "number" ? Number(value.toFixed(2)) : value);
  const fields = Object.entries(payload).filter(([key]) => key !== "entity");
  const text = fields.map(([key, value]) => `${key}: ${JSON.stringify(value, short)}`).join(", ");
  return element("tr", ...[String(seq), String(tick), topic, who, text].map((cell) => element("td", cell)));
}
