/** One thing wrong with some input. Its place is given as far as it is known. */
export interface Fault {
  readonly file: string | null;
  /** Counted from 1. */
  readonly line: number | null;
  /** Counted from 1, in code points. */
  readonly column: number | null;
  /** The way to the value, such as `entities[2].position`. */
  readonly path: string;
  readonly message: string;
}

/**
 * - `faults`: a file or a JSON value is at fault, and `faults` says where.
 * - `unknown`: nothing has that name.
 * - `stale`: the entity is gone.
 * - `full`: a table has no room.
 * - `invalid`: an argument is of the wrong type, size or range.
 * - `stopped`: the game ran out of memory, and takes no more calls, or there was none to load it in.
 */
export type ErrorCode = "faults" | "unknown" | "stale" | "full" | "invalid" | "stopped";

/** Why a call failed. Unless the code is `stopped`, the game is as it was. */
export class LockstrideError extends Error {
  override readonly name = "LockstrideError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly faults: readonly Fault[] = [],
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** @internal */
export function invalid(message: string): LockstrideError {
  return new LockstrideError("invalid", message);
}
