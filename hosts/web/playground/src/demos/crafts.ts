// What the arena demos share: playfields, and ships that shoot.

import type { Entity, Game } from "lockstride";

import type { Binding, Intent } from "../controls.js";
import { handles, one, pair, type Pair } from "../read.js";

export const POSITION = "arena.position@1";
export const VELOCITY = "arena.velocity@1";
export const RADIUS = "arena.radius@1";
export const HEADING = "game.heading@1";
/** The ticks that a shot has left. Other crafts have 0. */
export const FUSE = "game.fuse@1";
export const HOSTILE = "game.hostile@1";
/** The ticks in which a ship cannot be hit. */
export const SHIELD = "game.shield@1";
/** Points, and ships lost. */
export const SCORE = "game.score@1";

export const SHIP_COLUMNS = {
  [HEADING]: '"type": "f64", "unit": "rad"',
  [FUSE]: '"type": "u16", "unit": "ticks"',
  [HOSTILE]: '"type": "u8"',
  [SHIELD]: '"type": "u16", "unit": "ticks"',
  [SCORE]: '"type": "u32", "width": 2',
};

export const FIRE: Binding = { action: "fire", key: "Space", pad: "A", label: "fire" };

/** An entry of `playfields`, with the defaults that the demos need. */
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
  readonly rings: readonly { readonly radius?: number; readonly health?: number }[];
}

const DEFAULTS = { origin: [0, 0], size: [0, 0], position: [0, 0], center: [0, 0], radius: 0, edges: "block" };

export function playfields(game: Game): Playfield[] {
  return game.entries("playfields").map((entry) => ({ ...DEFAULTS, ...entry }) as unknown as Playfield);
}

export function playfield(game: Game, id: string): Playfield {
  const found = playfields(game).find((field) => field.id === id);
  if (!found) throw new Error(`this demo's rules need the playfield \`${id}\``);
  return found;
}

export function crafts(game: Game): Entity[] {
  return Array.from(handles(game, "craft"), Number);
}

export function shots(game: Game): Entity[] {
  const fuses = game.column(FUSE);
  return crafts(game).filter((_, row) => fuses[row] !== 0);
}

export function isShot(game: Game, craft: Entity): boolean {
  return one(game, craft, FUSE) > 0;
}

export function along([x, y]: Pair, angle: number, length: number): Pair {
  return [x + Math.cos(angle) * length, y + Math.sin(angle) * length];
}

/** A press fires at once, and a held button keeps firing. */
export function wantsToFire(game: Game, { held, pressed }: Intent): boolean {
  return pressed.includes("fire") || (held.includes("fire") && game.tick() % 12 === 0);
}

export function shoot(game: Game, position: Pair, velocity: Pair, fields: string[], isHostile = false): void {
  const [shot = 0] = game.spawn({ kind: "craft", position, velocity, radius: isHostile ? 7 : 3, playfields: fields });
  game.setNumbers(shot, FUSE, isHostile ? 130 : 60);
  game.setNumbers(shot, HOSTILE, Number(isHostile));
}

/** Burns fuses and shields down. */
export function countDown(game: Game): void {
  const fuses = game.column(FUSE);
  for (const spent of crafts(game).filter((_, row) => fuses[row] === 1)) game.despawn(spent);
  for (const name of [FUSE, SHIELD]) {
    const lower = (game.column(name) as Uint16Array).map((ticks) => Math.max(ticks - 1, 0));
    game.write(name, lower);
  }
}

export function addScore(game: Game, [points, losses]: Pair): void {
  const player = game.find("player");
  const before = pair(game, player, SCORE);
  game.setNumbers(player, SCORE, [before[0] + points, before[1] + losses]);
}

export function loseShip(game: Game, position: Pair, velocity: Pair): void {
  const player = game.find("player");
  addScore(game, [0, 1]);
  game.setNumbers(player, POSITION, position);
  game.setNumbers(player, VELOCITY, velocity);
  game.setNumbers(player, SHIELD, 150);
}

export function isShielded(game: Game): boolean {
  return one(game, game.find("player"), SHIELD) > 0;
}
