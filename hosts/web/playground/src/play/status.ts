// What the page says of any game, where its rules say nothing.

import type { Game } from "lockstride";

import { count } from "../dom.js";
import { has, ifAny, one, population } from "../read.js";
import { type Hero, isDriven } from "./hero.js";
import { FLAGS } from "./platformer.js";
import type { Session } from "./session.js";

const STATES = [
  [FLAGS.embedded, "stuck in the level"],
  [FLAGS.crushed, "crushed"],
  [FLAGS.fallen, "fallen out of the level"],
  [FLAGS.hazard, "in a hazard"],
  [FLAGS.goal, "at the goal"],
] as const;

export function statusOf({ game, hero, rules, stepSeconds }: Session): string {
  if (!hero) return count(population(game), "entity", "entities");
  return rules.status?.(game, stepSeconds) ?? motionOf(game, hero);
}

export function hintOf({ game, hero, rules }: Session): string {
  if (!hero) return "There is no body to move. Add one to `entities`.";
  const name = game.nameOf(hero.entity) ?? `the ${hero.kind} ${hero.entity}`;
  if (isDriven(game, hero)) return `The game is steering ${name}. Move to take over.`;
  return rules.hint?.(game) ?? `You are ${name}. An edit applies as you type.`;
}

function motionOf(game: Game, { entity, kind }: Hero): string {
  const velocity = game.value(entity, `${kind === "craft" ? "arena" : kind}.velocity@1`) as Float64Array;
  const unit = { character: "m", platformer: "tiles", craft: "units" }[kind];
  const speed = `${Math.hypot(...velocity).toFixed(1)} ${unit}/s`;
  if (kind === "craft") return speed;
  // In a game with both kinds of body, only the characters have modes.
  const hasModes = kind === "character" || !has(game, "character");
  const mode = hasModes ? (game.call("character.control.modeInfo", [], entity) as { label: string }).label : "walk";
  const parts = [mode, speed];
  if (kind === "platformer") {
    const flags = one(game, entity, "platformer.flags@1");
    parts.push(...STATES.filter(([bit]) => flags & bit).map(([, state]) => state));
  } else if (one(game, entity, "character.embedded@1")) {
    parts.push("stuck in the level");
  }
  const stamina = has(game, "character.stamina@1") ? ifAny(() => one(game, entity, "character.stamina@1")) : undefined;
  return [...parts, ...(stamina === undefined ? [] : [`stamina ${stamina.toFixed(0)}`])].join(" · ");
}
