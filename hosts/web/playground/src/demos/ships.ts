// What the arena demos share: ships that shoot.

import type { Entity, Game } from "lockstride";

import type { Binding } from "../input/bindings.js";
import type { Intent } from "../input/controls.js";
import {
  crafts,
  FUSE,
  HEADING,
  HOSTILE,
  type Playfield,
  playfields,
  POSITION,
  SHIELD,
  VELOCITY,
} from "../play/crafts.js";
import type { Play } from "../play/rules.js";
import { one, pair, type Pair } from "../read.js";

/** Points and ships lost, or each side's points. */
export const SCORE = "game.score@1";

export const SHIP_COLUMNS = {
  [HEADING]: '"kind": "craft", "type": "f64", "unit": "rad"',
  [FUSE]: '"kind": "craft", "type": "u16", "unit": "ticks"',
  [HOSTILE]: '"kind": "craft", "type": "u8"',
  [SHIELD]: '"kind": "craft", "type": "u16", "unit": "ticks"',
  [SCORE]: '"kind": "craft", "type": "u32", "width": 2',
};

export const FIRE: Binding = { action: "fire", key: "Space", pad: "A", label: "fire" };

export function playfield(game: Game, id: string): Playfield {
  const found = playfields(game).find((field) => field.id === id);
  if (!found) throw new Error(`this demo's rules need the playfield \`${id}\``);
  return found;
}

export function shots(game: Game): Entity[] {
  const fuses = game.column(FUSE);
  return crafts(game).filter((_, row) => fuses[row] !== 0);
}

export function isShot(game: Game, craft: Entity): boolean {
  return one(game, craft, FUSE) > 0;
}

/** A press fires at once, and a held button keeps firing. */
export function wantsToFire(game: Game, { held, pressed }: Intent): boolean {
  return pressed.includes("fire") || (held.includes("fire") && game.tick() % 12 === 0);
}

export function shoot(
  { game, report }: Play,
  position: Pair,
  velocity: Pair,
  fields: string[],
  isHostile = false,
): void {
  const [shot = 0] = game.spawn({ kind: "craft", position, velocity, radius: isHostile ? 7 : 3, playfields: fields });
  game.setNumbers(shot, FUSE, isHostile ? 130 : 60);
  game.setNumbers(shot, HOSTILE, Number(isHostile));
  report("game.shot", shot, { hostile: isHostile });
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

export function loseShip({ game, report }: Play, position: Pair, velocity: Pair): void {
  const player = game.find("player");
  report("game.ship_lost", player);
  addScore(game, [0, 1]);
  game.setNumbers(player, POSITION, position);
  game.setNumbers(player, VELOCITY, velocity);
  game.setNumbers(player, SHIELD, 150);
}

export function isShielded(game: Game): boolean {
  return one(game, game.find("player"), SHIELD) > 0;
}
