// What `inspect`, `solve` and `reach` take and give. The keys are those of the command line's JSON.

import type { LoadOptions } from "./load.js";
import type { Json } from "./types.js";

/** In tiles or metres: two numbers in 2D, and three in 3D. */
export type Point = readonly number[];

export interface SearchOptions extends LoadOptions {
  /** The most time to search, 60 by default. */
  readonly seconds?: number;
  /** The most bytes for its states, 512 MiB by default. They count toward `maxMemory`. */
  readonly memory?: number;
  /** The state to start from, as `Game.save` gives it. The default is the game's start. */
  readonly save?: Uint8Array;
  /** It is called ten times a second. An answer of `false` ends the search as a timeout does. */
  readonly onProgress?: (progress: Progress) => unknown;
}

export interface Progress {
  readonly passes: number;
  readonly exhaustedPasses: number;
  readonly expanded: number;
  readonly played: number;
  /** How near two positions may be merged. */
  readonly grain: number;
  readonly memoryBytes: number;
  /** The least gap between the player and a goal that it has not reached, and its position there. */
  readonly nearest: { readonly gap: number; readonly position: Point } | null;
}

export interface Route {
  /** JSON Lines, as `lockstride run --script` takes them. */
  readonly script: string;
  readonly ticks: number;
  /** The player's position at the start, and after each step. */
  readonly path: readonly Point[];
}

export interface Ending extends Progress {
  /** Only the first is a proof, since nearby states are merged. */
  readonly outcome: "solved" | "exhausted" | "timeout" | "memory";
  readonly route: Route | null;
}

export interface Solution extends Ending {
  readonly solved: boolean;
}

export interface Reach extends Ending {
  readonly hasGoal: boolean;
  /** Whether a goal is reached. */
  readonly goal: boolean;
  /** Whether the map is whole. */
  readonly complete: boolean;
  /** The side of a cell. */
  readonly cell: number;
  /** For each cell that the player has been in, the least and the greatest corner of what its body swept there. */
  readonly swept: readonly (readonly [Point, Point])[];
  /** A position in each cell in which the player can rest, and from which it reaches no goal. */
  readonly traps: readonly Point[];
  /** The markers that it never touched, as the service `level.markers` gives them. */
  readonly unreached: readonly { readonly name: string; readonly class: string; readonly position: Point }[];
}

export interface MapContents {
  readonly levels: readonly MapLevel[];
}

export interface MapLevel {
  readonly name: string;
  readonly world?: string;
  readonly layers: readonly MapLayer[];
  readonly objectLayers?: readonly MapLayer[];
  readonly markers: readonly { readonly name: string; readonly class: string; readonly min: Point }[];
}

/** Each count is of cells or objects. */
export interface MapLayer {
  readonly name: string;
  readonly cells?: number;
  readonly objects?: number;
  readonly classes?: Readonly<Record<string, number>>;
  readonly shapes?: Readonly<Record<string, number>>;
  readonly properties?: Readonly<Record<string, readonly { readonly value: Json; readonly count: number }[]>>;
  /** Those of an LDtk IntGrid. */
  readonly values?: readonly { readonly number: number; readonly name: string; readonly cells: number }[];
}

export interface MeshContents {
  readonly triangles: number;
  readonly min: Point;
  readonly max: Point;
  readonly parts: readonly { readonly name: string; readonly triangles: number; readonly collides: boolean }[];
  readonly markers: readonly { readonly name: string; readonly class: string; readonly position: Point }[];
}
