// An edit goes on from the running game's state, unless it is of the start: that would not show there.

import type { Game } from "lockstride";

import { valueAt } from "../project/patch.js";
import { markers } from "../read.js";
import { findHero } from "./hero.js";

export interface Start {
  /** Who is spawned, and where. */
  readonly spawns: string;
  /** Each column's, by its name. */
  readonly defaults: ReadonlyMap<string, string>;
}

/** Of a game that has just loaded from this text. */
export function startOf(game: Game, text: string): Start {
  const hero = findHero(game);
  const place = hero && game.value(hero.entity, `${hero.kind === "craft" ? "arena" : hero.kind}.position@1`);
  const keys = ["id", "entities", "seed"].map((key) => valueAt(text, [key]));
  const columns = game.layout().kinds.flatMap((kind) => kind.columns);
  return {
    spawns: JSON.stringify([keys, markers(game), place]),
    defaults: new Map(columns.map((column) => [column.name, column.default.join()])),
  };
}

/** Gives a game that has just loaded the state of the one that it replaces, as a save would, and says whether it did. */
export function carryOver(from: { game: Game; start: Start }, to: { game: Game; start: Start }): boolean {
  const isKept = ([name, value]: [string, string]): boolean => (to.start.defaults.get(name) ?? value) === value;
  if (from.start.spawns !== to.start.spawns || ![...from.start.defaults].every(isKept)) return false;
  try {
    to.game.loadSave(from.game.save());
    return true;
  } catch {
    return false;
  }
}
