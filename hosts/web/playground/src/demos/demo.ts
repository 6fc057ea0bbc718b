import type { Entity, Game } from "lockstride";

import type { Binding, Controls, Intent } from "../controls.js";
import type { Pair } from "../read.js";
import type { Session } from "../session.js";

/**
 * A game file, and the rules that a host adds to it. The rules keep all their state in the game's columns, and read only
 * the game and the intent, so the timeline can play them again.
 */
export interface Demo {
  readonly id: string;
  readonly title: string;
  readonly text: string;
  readonly exampleMod: { readonly label: string; readonly text: string };
  /** The name of the entity that the inspector starts on, and that gets the buttons. */
  readonly subject: string;
  /** The subject's buttons that the demo knows of. */
  readonly buttons: readonly string[];
  /** What the direction keys do. */
  readonly moveLabel: string;
  readonly bindings: readonly Binding[];
  /** Where the look starts, in a demo that has one. */
  readonly look?: Pair;

  /** Runs on a new game. `before` is the game that it replaces, if that one's state did not fit. */
  start?(game: Game, before?: Game): void;
  /** Runs before each step. */
  steer(game: Game, intent: Intent): void;
  /** Runs after each step. */
  react?(game: Game): void;

  status(session: Session): string;
  hint(game: Game): string;
  createView(): Promise<View> | View;
  createOptions?(page: Page): Options;
}

export interface View {
  readonly canvas: HTMLCanvasElement;
  /** Runs before each step that is played live. */
  beforeStep?(game: Game): void;
  draw(session: Session, frame: Frame): void;
  /** The entity at a place on the canvas, in CSS pixels. */
  pick?(game: Game, place: Pair): Entity | undefined;
}

export interface Frame {
  /** How far it is from the tick before to the present one: 1 while paused. */
  readonly alpha: number;
  readonly seconds: number;
  readonly look: Pair;
  readonly chosen: Entity;
}

/** What a demo's own controls can do. */
export interface Page {
  readonly controls: Controls;
  edit(change: (text: string) => string): void;
}

export interface Options {
  readonly elements: readonly HTMLElement[];
  /** Follows the text of the game file. */
  show(text: string): void;
}
