// Reading an arena.

import type { Entity, Game } from "lockstride";

import { handles, type Pair } from "../read.js";

export const POSITION = "arena.position@1";
export const VELOCITY = "arena.velocity@1";
export const RADIUS = "arena.radius@1";

// A game that declares these has its ships and shots drawn as such.
export const HEADING = "game.heading@1";
/** The ticks that a shot has left. Other crafts have 0. */
export const FUSE = "game.fuse@1";
export const HOSTILE = "game.hostile@1";
/** The ticks in which a ship cannot be hit. */
export const SHIELD = "game.shield@1";

/** An entry of `playfields`, with its defaults. */
export interface Playfield {
  readonly id: string;
  readonly shape: string;
  readonly origin: Pair;
  readonly size: Pair;
  readonly position: Pair;
  readonly center: Pair;
  readonly radius: number;
  readonly strength: number;
  readonly range?: number;
  readonly solid?: boolean;
  readonly edges: string | Partial<Record<string, string>>;
  readonly vanishingPoint?: Pair;
  readonly rings: readonly { readonly radius?: number; readonly health?: number }[];
}

const DEFAULTS = { origin: [0, 0], size: [0, 0], position: [0, 0], center: [0, 0], radius: 0, edges: "block" };

export function playfields(game: Game): Playfield[] {
  return game.entries("playfields").map((entry) => ({ ...DEFAULTS, ...entry }) as unknown as Playfield);
}

/** A part of a ring of `barriers`. */
export interface Section {
  readonly from: number;
  readonly to: number;
  readonly health: number;
}

export function crafts(game: Game): Entity[] {
  return Array.from(handles(game, "craft"), Number);
}

export function along([x, y]: Pair, angle: number, length: number): Pair {
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}
