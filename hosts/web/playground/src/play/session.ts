import type { Entity, Game } from "lockstride";
import type { Reach, Solution } from "lockstride/loaders";

import { messageOf } from "../dom.js";
import { bind, type Binding, RESPAWN } from "../input/bindings.js";
import type { Intent } from "../input/controls.js";
import { valueAt } from "../project/patch.js";
import type { Asked, Sources } from "../project/project.js";
import { isLive, markers, one, type Pair } from "../read.js";
import { EventLog, type Line } from "./event-log.js";
import { findHero, type Hero, steer } from "./hero.js";
import type { Play, Rules } from "./rules.js";
import { type Branch, Timeline } from "./timeline.js";

/** What makes a tick: the player's intent, a line of a route's script, or the next step of a replay. */
export type Turn = Intent | { readonly input: Readonly<Record<string, number>> } | "replay";

/** A game, and what it was loaded from. */
export interface Loaded {
  readonly game: Game;
  readonly sources: Sources;
  readonly asked: Asked;
}

const SMOOTHED_STEPS = 30;
const FIRST_PITCH = -0.2;

export function isIntent(turn: Turn | undefined): turn is Intent {
  return typeof turn === "object" && "move" in turn;
}

/** One loaded game, with its rules, its past, and how the visitor is looking at it. */
export class Session {
  readonly game: Game;
  readonly timeline: Timeline<Turn>;
  readonly log: EventLog;
  readonly bindings: readonly Binding[];
  /** An edit that leaves the game the same changes only this. */
  files: Omit<Loaded, "game">;
  /** What the rules or the view ran into since the last tick. */
  trouble = "";
  /** The time of a step, smoothed. */
  stepSeconds = 0;
  isPaused = false;
  look: Pair;
  /** The entity to inspect. It may be gone. */
  chosen: Entity;
  /** What a search has found in this game. */
  findings: Solution | Reach | undefined;
  readonly #hero: Hero | undefined;
  #steps = 0;

  constructor(
    { game, sources, asked }: Loaded,
    readonly rules: Rules,
    future: readonly Turn[] = [],
  ) {
    const hero = findHero(game);
    const own = rules.bindings ?? [];
    const respawns = hero && hero.kind !== "craft" && !own.some(({ action }) => action === RESPAWN.action);
    this.game = game;
    this.files = { sources, asked };
    this.#hero = hero;
    this.bindings = bind(respawns ? [...own, RESPAWN] : own, hero?.buttons ?? []);
    this.look = [hero?.kind === "character" ? one(game, hero.entity, "character.yaw@1") : 0, FIRST_PITCH];
    this.chosen = hero?.entity ?? 0;
    this.log = new EventLog(game);
    this.log.follow(this.chosen);
    this.timeline = new Timeline(game, (turn, tick) => this.#play(turn, tick), future);
  }

  /** None while it is despawned. */
  get hero(): Hero | undefined {
    return this.#hero && isLive(this.game, this.#hero.entity) ? this.#hero : undefined;
  }

  /** Puts other turns after a tick, and gives back those that were there. */
  branch(branch: Branch<Turn>): Branch<Turn> {
    const dropped = this.timeline.replace(branch);
    if (dropped.turns.length > 0) this.log.dropAfter(branch.tick);
    return dropped;
  }

  guard<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.trouble = messageOf(error);
      return undefined;
    }
  }

  #play(turn: Turn, tick: number): void {
    const { game, rules, hero, log } = this;
    const lines: Omit<Line, "tick">[] = [];
    const report: Play["report"] = (topic, entity, payload = {}) =>
      void lines.push({ topic, entity, payload, who: log.nameOf(entity) });
    const play = hero && isIntent(turn) ? { game, hero, report } : undefined;
    this.trouble = "";
    this.guard(() => {
      if (!hero || turn === "replay") return;
      if (!isIntent(turn)) Object.entries(turn.input).forEach((action) => game.setAction(hero.entity, ...action));
      else if (play && rules.steer) rules.steer(play, turn);
      else steer(game, hero, turn);
    });
    const start = performance.now();
    if (turn === "replay") game.stepPlayback();
    else game.step();
    const seconds = (performance.now() - start) / 1000;
    this.stepSeconds += (seconds - this.stepSeconds) / Math.min(++this.#steps, SMOOTHED_STEPS);
    lines.push(...log.read());
    if (play) this.guard(() => rules.react?.(play));
    log.put(tick, lines);
  }
}

/**
 * Gives a game that has just loaded the state of the one that it replaces, as a save would, and says whether it did. It does
 * not where the edit is of the start, since that would not show in the old state.
 */
export function carryOver(before: Session, { game, sources }: Loaded): boolean {
  const startOf = (it: Game, { game: { text } }: Sources): string =>
    JSON.stringify([["id", "entities", "seed"].map((key) => valueAt(text, [key])), markers(it)]);
  try {
    if (startOf(before.game, before.files.sources) !== startOf(game, sources)) return false;
    game.loadSave(before.game.save());
    return true;
  } catch {
    return false;
  }
}
