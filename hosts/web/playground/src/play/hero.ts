// The body that the keys move, in any game.

import type { Entity, Game, KindLayout } from "lockstride";

import { RESPAWN } from "../input/bindings.js";
import { type Intent, isActive } from "../input/controls.js";
import { handles, has, ifAny, one } from "../read.js";
import { aim } from "./aim.js";

const KINDS = ["character", "platformer", "craft"] as const;
/** So many of each kind are looked through for one with a name. */
const MOST_SEARCHED = 2000;
/** A stick that is pushed this far up or down climbs or crouches. */
const FIRM = 0.6;

export type Kind = (typeof KINDS)[number];

export interface Hero {
  readonly entity: Entity;
  readonly kind: Kind;
  readonly buttons: readonly string[];
}

/** The one named `player`, or else the first that has a name and no bot, or a name, or no bot, or else any. */
export function findHero(game: Game): Hero | undefined {
  const { kinds } = game.layout();
  const player = ifAny(() => game.find("player"));
  const bodies = KINDS.flatMap((kind) => {
    const { buttons } = kinds.find(({ name }) => name === kind) ?? ({ buttons: [] } as Pick<KindLayout, "buttons">);
    const entities = Array.from(handles(game, kind).subarray(0, MOST_SEARCHED), Number);
    if (player && game.locate(player).kind === kind) entities.unshift(player);
    return entities.map((entity): Hero => ({ entity, kind, buttons }));
  });
  const isNamed = ({ entity }: Hero): boolean => game.nameOf(entity) !== null;
  const isFree = (body: Hero): boolean => !isDriven(game, body);
  const wishes = [
    (body: Hero) => body.entity === player,
    (body: Hero) => isNamed(body) && isFree(body),
    isNamed,
    isFree,
  ];
  for (const wish of wishes) {
    const found = bodies.find(wish);
    if (found) return found;
  }
  return bodies[0];
}

/** Those that need a key. The direction keys press the others, or in 3D crouching does. */
export function ownButtons({ kind, buttons }: Hero): string[] {
  return buttons.filter((button) => button !== "move_down" && (button !== "move_up" || kind !== "platformer"));
}

/** Whether a bot or an order of `navigation` makes its input. */
export function isDriven(game: Game, hero: Hero): boolean {
  return (hero.kind !== "craft" && one(game, hero.entity, `${hero.kind}.bot@1`) > 0) || hasOrder(game, hero);
}

/** Sets its input. Whatever drives it goes on until the player does something. */
export function steer(game: Game, hero: Hero, intent: Intent): void {
  const { entity, kind, buttons } = hero;
  if (intent.pressed.includes(RESPAWN.action)) {
    game.call(kind === "character" ? "character.control.respawn" : "platformer.respawn", [], entity);
  }
  if (isDriven(game, hero)) {
    if (!isActive(intent)) return;
    game.setNumbers(entity, `${kind}.bot@1`, 0);
    if (hasOrder(game, hero)) game.call("navigation.stop", [], entity);
  }
  const [x, y] = intent.move;
  const held = new Set(intent.held);
  const axes: Record<string, number> = { move_x: x, move_y: kind === "craft" ? -y : y };
  if (kind === "platformer" && Math.abs(y) > FIRM) held.add(y > 0 ? "move_up" : "move_down");
  if (kind === "character") {
    if (held.has("crouch")) held.add("move_down");
    const helped = intent.pressed.includes("grapple") ? aim(game, entity, intent.look) : undefined;
    axes.look_yaw = intent.look[0];
    axes.look_pitch = helped?.pitch ?? intent.look[1];
  }
  for (const [axis, value] of Object.entries(axes)) game.setAction(entity, axis, value);
  for (const button of buttons) game.setAction(entity, button, held.has(button));
}

function hasOrder(game: Game, { entity, kind }: Hero): boolean {
  if (kind === "craft" || !has(game, "navigation.status@1")) return false;
  const read = (name: string): number | undefined => ifAny(() => one(game, entity, `navigation.${name}@1`));
  return read("status") === 1 || Boolean(read("leader"));
}
