// What a search has found, in words and as turns to play.

import type { Ending, Reach, Route, Solution } from "lockstride/loaders";

import { count } from "../dom.js";
import type { Turn } from "../play/session.js";

const ENDINGS = {
  solved: "it had found a route",
  exhausted: "it ran out of states",
  timeout: "it ran out of time",
  memory: "it ran out of memory",
};

export function turnsOf({ script, ticks }: Route): Turn[] {
  const turns = Array.from({ length: ticks }, () => ({ input: {} }));
  for (const line of script.trim().split("\n")) {
    const { tick, input } = JSON.parse(line) as { tick: number; input: Record<string, number> };
    if (tick < ticks) turns[tick] = { input };
  }
  return turns;
}

export function describe(found: Solution | Reach): string {
  if ("swept" in found) return describeMap(found);
  if (found.route) return `Solved in ${count(found.route.ticks, "tick")}, after ${count(found.expanded, "state")}.`;
  return `No route was found before ${ENDINGS[found.outcome]}.${nearness(found)} That is no proof that there is none.`;
}

function describeMap(map: Reach): string {
  const { swept, complete, outcome, hasGoal, goal, traps, unreached } = map;
  const extent = complete ? "The whole map" : `A part of the map, since ${ENDINGS[outcome]}`;
  const parts = [`${extent}: ${count(swept.length, "cell")}, in blue.`];
  parts.push(!hasGoal ? "The level has no goal." : goal ? "The goal is reached." : "No goal is reached.");
  if (goal) parts.push(traps.length > 0 ? `Traps, in orange: ${count(traps.length, "cell")}.` : "No trap was found.");
  if (unreached.length > 0) parts.push(`Not reached, in pink: ${count(unreached.length, "marker")}.`);
  return parts.join(" ") + nearness(map);
}

function nearness({ nearest }: Ending): string {
  return nearest ? ` It came within ${nearest.gap.toFixed(1)} of the goal, at the white mark.` : "";
}
