import type { Entity, Game } from "lockstride";
import type { Reach, Solution } from "lockstride/loaders";

import { messageOf } from "../dom.js";
import { bind, type Binding, RESPAWN } from "../input/bindings.js";
import type { Intent } from "../input/controls.js";
import type { Asked, Sources } from "../project/project.js";
import { isLive, one, type Pair } from "../read.js";
import { EventLog, type Line } from "./event-log.js";
import { findHero, type Hero, ownButtons, steer } from "./hero.js";
import type { Play, Rules } from "./rules.js";
import type { Start } from "./start.js";
import { type Branch, Timeline } from "./timeline.js";

/** What makes a tick: the player's intent, a line of a route's script, or the next step of a replay. */
export type Turn = Intent | { readonly input: Readonly<Record<string, number>> } | "replay";

/** A game, and what it was loaded from. */
export interface Loaded {
  readonly game: Game;
  readonly sources: Sources;
  readonly asked: Asked;
  readonly start: Start;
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
  /** The ticks that were last taken out of the timeline. */
  aside: Branch<Turn> | undefined;
  readonly #hero: Hero | undefined;
  #steps = 0;

  constructor(
    { game, ...files }: Loaded,
    readonly rules: Rules,
    future: readonly Turn[] = [],
  ) {
    const hero = findHero(game);
    const own = rules.bindings ?? [];
    const respawns = hero && hero.kind !== "craft" && !own.some(({ action }) => action === RESPAWN.action);
    this.game = game;
    this.files = files;
    this.#hero = hero;
    this.bindings = bind(respawns ? [...own, RESPAWN] : own, hero ? ownButtons(hero) : []);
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

  /** Puts other turns after a tick, sets aside any that were there, and says whether there were. */
  branch(branch: Branch<Turn>): boolean {
    const dropped = this.timeline.replace(branch);
    if (dropped.turns.length === 0) return false;
    this.log.dropAfter(branch.tick);
    this.aside = dropped;
    return true;
  }

  /** Whether the timeline still reaches back to the ticks that were set aside. */
  get canBringBack(): boolean {
    return this.aside !== undefined && this.aside.tick >= this.timeline.first;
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
