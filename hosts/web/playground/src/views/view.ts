import type { Entity, Game } from "lockstride";

import type { Session } from "../play/session.js";
import type { Pair, Triple } from "../read.js";

/** What can be drawn over a game, or left out. */
export const LAYERS = ["shapes", "zones", "materials", "sensors", "search"] as const;
export type Layer = (typeof LAYERS)[number];

export interface View {
  readonly canvas: HTMLCanvasElement;
  /** Its cameras for a game, with the fittest first. The choice is the page's alone, and changes nothing in the game. */
  cameras(session: Session): readonly string[];
  /** Runs before each step that is played in real time. */
  beforeStep?(game: Game): void;
  draw(session: Session, frame: Frame): void;
  /** What is at a place on the canvas, in CSS pixels. */
  pick(session: Session, place: Pair): { entity?: Entity | undefined; point?: Triple | undefined };
}

export interface Frame {
  /** How far it is from the tick before to the present one: 1 while paused. */
  readonly alpha: number;
  readonly seconds: number;
  readonly look: Pair;
  readonly camera: string;
  readonly zoom: number;
  readonly layers: ReadonlySet<Layer>;
}
