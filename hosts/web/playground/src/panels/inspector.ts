import type { ColumnDecl, Entity, Game } from "lockstride";

import { byId, element, setText } from "../dom.js";
import { handles } from "../read.js";
import type { Session } from "../session.js";

/** The list has so many of each kind. A click in the view chooses any other. */
const MOST_LISTED = 100;

/** The columns of one entity. */
export class Inspector {
  /** When it is gone, the demo's subject is shown. */
  wanted: Entity = 0;
  readonly #list = byId("chosen", HTMLSelectElement);
  #listed: { game: Game; stamp: string } | undefined;
  #table: { game: Game; kind: string; cells: [ColumnDecl, HTMLElement][] } | undefined;

  constructor() {
    this.#list.addEventListener("change", () => (this.wanted = Number(this.#list.value)));
  }

  chosen(session: Session): Entity {
    const { game, demo } = session;
    try {
      game.locate(this.wanted);
      return this.wanted;
    } catch {
      return (this.wanted = session.guard(() => game.find(demo.subject)) ?? 0);
    }
  }

  show(game: Game, chosen: Entity): void {
    this.#fillList(game, chosen);
    const kind = chosen ? game.locate(chosen).kind : "";
    if (this.#table?.game !== game || this.#table.kind !== kind) this.#table = { game, kind, cells: table(game, kind) };
    for (const [{ name, type, unit }, cell] of this.#table.cells) {
      const numbers = [...game.value(chosen, name)];
      const texts = numbers.map((number) => (type.startsWith("f") ? Number(number).toFixed(3) : String(number)));
      setText(cell, `${texts.join("  ")} ${unit}`.trim());
    }
  }

  /** Not under the hand of someone who is choosing. */
  #fillList(game: Game, chosen: Entity): void {
    const stamp = `${game.epoch()} ${chosen}`;
    if ((this.#listed?.game === game && this.#listed.stamp === stamp) || document.activeElement === this.#list) return;
    this.#listed = { game, stamp };
    const first = game.layout().kinds.flatMap(({ name }) => [...handles(game, name).subarray(0, MOST_LISTED)]);
    const entities = [...new Set([...first.map(Number), chosen])].filter(Boolean);
    const option = (it: Entity): HTMLElement =>
      new Option(`${game.nameOf(it) ?? it} (${game.locate(it).kind})`, String(it), false, it === chosen);
    this.#list.replaceChildren(...entities.map(option));
  }
}

/** Fills the table with a row for each column of a kind, and returns the cells for their values. */
function table(game: Game, kind: string): [ColumnDecl, HTMLElement][] {
  const columns = game.layout().kinds.find(({ name }) => name === kind)?.columns ?? [];
  const cells = columns.map((column): [ColumnDecl, HTMLElement] => [column, element("td")]);
  const rows = cells.map(([{ name, description }, cell]) =>
    Object.assign(element("tr", element("th", name), cell), { title: description }),
  );
  byId("columns", HTMLElement).replaceChildren(...rows);
  return cells;
}
