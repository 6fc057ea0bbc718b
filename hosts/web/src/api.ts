// What every entry point exports.

export { type ErrorCode, type Fault, LockstrideError } from "./error.js";
export type { Game } from "./game.js";
export type { LoadOptions, Source } from "./load.js";
export type { Files } from "./readers.js";
export type { Snapshot } from "./snapshot.js";
export type * from "./types.js";
