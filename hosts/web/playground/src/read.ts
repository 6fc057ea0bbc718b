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

export function handles(game: Game, kind: string): BigUint64Array {
  return game.column("entity.handle@1", kind) as BigUint64Array;
}

export function population(game: Game): number {
  return game.layout().kinds.reduce((sum, { name }) => sum + handles(game, name).length, 0);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
