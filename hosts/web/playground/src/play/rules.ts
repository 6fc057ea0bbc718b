import type { Entity, Game, Json } from "lockstride";

import type { Binding } from "../input/bindings.js";
import type { Intent, Order } from "../input/controls.js";
import type { Pair, Triple } from "../read.js";
import type { Hero } from "./hero.js";

/**
 * What a host adds to a game file. Rules keep all their state in the game's columns, and read only the game and the intent,
 * so the timeline can play them again. A game with none has its hero steered, and no more.
 */
export interface Rules {
  /** What the direction keys do. */
  readonly moveLabel?: string;
  /** Those that the hero's buttons do not bring. */
  readonly bindings?: readonly Binding[];
  /** The camera to start with. */
  readonly camera?: string;

  /** Runs before each step, in place of the plain steering. */
  steer?(turn: Play, intent: Intent): void;
  /** Runs after each step. */
  react?(turn: Play): void;
  /** What a click on the level asks for. */
  click?(place: Triple): Order;

  /** Whether an action can do anything now. The others are not listed. */
  offers?(game: Game, action: string): boolean;
  status?(game: Game, stepSeconds: number): string;
  hint?(game: Game): string;
  createOptions?(page: Page): Options;
}

export interface Play {
  readonly game: Game;
  readonly hero: Hero;
  /** Lists what the rules have done among the events. */
  readonly report: (topic: string, entity: Entity, payload?: Record<string, Json>) => void;
}

/** What a demo's own controls can do. */
export interface Page {
  give(order: Order, look?: Pair): void;
  edit(change: (text: string) => string): void;
}

export interface Options {
  readonly elements: readonly HTMLElement[];
  /** Follows the text of the game file. */
  show?(text: string): void;
}
