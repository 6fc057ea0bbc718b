// Reading any game, whatever its kits.

import type { Entity, Game } from "lockstride";

export type Pair = [number, number];
export type Triple = [number, number, number];

export function one(game: Game, entity: Entity, column: string): number {
  return Number(game.value(entity, column)[0]);
}

export function pair(game: Game, entity: Entity, column: string): Pair {
  return [...game.value(entity, column)] as Pair;
}

export function triple(game: Game, entity: Entity, column: string): Triple {
  return [...game.value(entity, column)] as Triple;
}

const declared = new WeakMap<Game, Set<string>>();

/** Whether the game has a kind or a column. */
export function has(game: Game, name: string): boolean {
  let names = declared.get(game);
  if (!names) {
    names = new Set(game.layout().kinds.flatMap((kind) => [kind, ...kind.columns].map((it) => it.name)));
    declared.set(game, names);
  }
  return names.has(name);
}

/** None, if the game has no such kind. */
export function handles(game: Game, kind: string): BigUint64Array {
  return has(game, kind) ? (game.column("entity.handle@1", kind) as BigUint64Array) : new BigUint64Array();
}

export function population(game: Game): number {
  return game.layout().kinds.reduce((sum, { name }) => sum + handles(game, name).length, 0);
}

/** The answer to a question that a game may have none to, such as one for a registry or an entity that it lacks. */
export function ifAny<T>(ask: () => T): T | undefined {
  try {
    return ask();
  } catch (error) {
    if (["unknown", "stale"].includes((error as { code?: string }).code ?? "")) return undefined;
    throw error;
  }
}

export function isLive(game: Game, entity: Entity): boolean {
  return entity !== 0 && ifAny(() => game.locate(entity)) !== undefined;
}

/** Those of a registry that are not disabled. */
export function entriesOf<T>(game: Game, registry: string): T[] {
  return (ifAny(() => game.entries(registry)) ?? []).filter(({ enabled }) => enabled !== false) as T[];
}

export interface Marker {
  readonly name: string;
  readonly class: string;
  readonly position: readonly number[];
  readonly size: readonly number[];
}

export function markers(game: Game): Marker[] {
  return (ifAny(() => game.call("level.markers")) ?? []) as unknown as Marker[];
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
