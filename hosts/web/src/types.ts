export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** What can be sent as JSON. Typed arrays become lists, and members that are `undefined` are left out. */
export type JsonLike = null | boolean | number | bigint | string | object;

/** A handle. It is never reused, and 0 is no entity. Columns hold handles as `bigint`, which every method takes too. */
export type Entity = number;

/** One body's input, which holds until it is set again. `layout()` has the order of the buttons and the axes. */
export interface Input {
  /** The buttons held, from bit 0 up. */
  readonly buttons?: number | bigint;
  /** At most 8. Those left out are 0. */
  readonly axes?: ArrayLike<number>;
}

export interface GameEvent {
  /** Its number among all the game's events. */
  readonly seq: number;
  readonly topic: string;
  readonly entity: Entity;
  readonly payload: Readonly<Record<string, Json>>;
}

/** What a hook asks a tap. */
export interface Question {
  readonly hook: string;
  /** The id of the tap. */
  readonly tap: string;
  readonly entity: Entity;
  /** Its fields, with the changes of those who were asked before. */
  readonly payload: Readonly<Record<string, Json>>;
}

/** Nothing lets the question pass. */
export type Verdict = null | undefined | { cancel: boolean; reason?: string } | { set: Record<string, JsonLike> };

export type Tap = (question: Question) => Verdict;

export type Scalar = "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" | "f32" | "f64" | "entity";

export type ColumnArray<Buffer extends ArrayBufferLike = ArrayBufferLike> =
  | Uint8Array<Buffer>
  | Int8Array<Buffer>
  | Uint16Array<Buffer>
  | Int16Array<Buffer>
  | Uint32Array<Buffer>
  | Int32Array<Buffer>
  | BigUint64Array<Buffer>
  | BigInt64Array<Buffer>
  | Float32Array<Buffer>
  | Float64Array<Buffer>;

export interface ColumnDecl {
  readonly name: string;
  readonly type: Scalar;
  /** Numbers in each row. */
  readonly width: number;
  readonly default: readonly number[];
  /** The least and the most that a host may write. */
  readonly range?: readonly [number, number];
  readonly readOnly: boolean;
  /** Whether snapshots and saves leave it out while it is all zeros. */
  readonly lazy?: true;
  readonly owner: string;
  readonly unit: string;
  readonly description: string;
}

export interface KindLayout {
  readonly name: string;
  readonly capacity: number;
  /** The handles come first. */
  readonly columns: readonly ColumnDecl[];
  readonly buttons: readonly string[];
  readonly axes: readonly string[];
}

export interface Layout {
  readonly kinds: readonly KindLayout[];
}

/** A copy of a 2D level. */
export interface Tiles {
  readonly origin: readonly [x: number, y: number];
  readonly size: readonly [width: number, height: number];
  /** What fills each cell, row by row from the top: 0 empty, 1 solid, 2 one-way, 3 ladder, 4 hazard, 5 goal. */
  readonly cells: Uint8Array;
}

/** Indexes of the registry `materials`. */
export interface TileMaterials {
  /** One for each of the cells of `tiles()`. */
  readonly cells: Uint8Array;
  /** One for each trapezoid of `shapes()`. */
  readonly shapes: Uint8Array;
}

export type Part = "level" | "pieces" | "platforms";

/** A copy of a part of a 3D level. */
export interface Faces {
  /** 9 numbers each. */
  readonly triangles: Float64Array;
  /** For each triangle, an index of the registry `materials`. */
  readonly materials: Uint8Array;
}

export interface PlaybackOptions {
  /** What errors call it. */
  readonly name?: string;
  /** Plays its inputs against changed files or other mods. No keyframe then puts the game right. */
  readonly changed?: boolean;
}

export interface ReplayInfo {
  readonly steps: number;
  /** False for a file that is cut off, which plays up to its last whole block. */
  readonly isComplete: boolean;
}

export interface Divergence {
  /** The last tick at which the game matched the recording. */
  readonly after: number;
  /** The first at which it did not match a recorded hash. */
  readonly tick: number;
}

export interface Recording {
  /** The ticks between hashes, 60 by default. */
  readonly hashEvery?: number;
  /** The ticks between keyframes, 1,800 by default. */
  readonly keyframeEvery?: number;
}
