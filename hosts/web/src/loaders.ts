import { inspectWith, loadWith, moduleUrl, searchWith } from "./core.js";
import type { Game } from "./game.js";
import type { LoadOptions, Source } from "./load.js";
import type { MapContents, MeshContents, Reach, SearchOptions, Solution } from "./tools.js";

export * from "./api.js";
export type * from "./tools.js";

function wasm(): URL {
  return moduleUrl(
    new URL("./lockstride-loaders.wasm", import.meta.url),
    new URL("lockstride/" + "lockstride-loaders.wasm", import.meta.url),
  );
}

/** Loads a game, with a larger module that also reads Tiled, LDtk, OBJ and glTF files. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  return loadWith(wasm(), game, options);
}

/** What a level file holds, as `lockstride inspect --json` gives it. With `files`, `level` is a path among those. */
export function inspect(
  level: string | URL,
  options: Pick<LoadOptions, "files" | "wasm" | "maxMemory"> = {},
): Promise<MapContents | MeshContents> {
  return inspectWith(wasm(), level, options) as Promise<MapContents | MeshContents>;
}

/** Searches for input that takes the `player` to a goal. It keeps its thread busy, so a page calls it in a worker. */
export function solve(game: Source, options: SearchOptions = {}): Promise<Solution> {
  return searchWith(wasm(), "solve", game, options) as Promise<Solution>;
}

/** Maps where the `player` can get. It keeps its thread busy too. */
export function reach(game: Source, options: SearchOptions = {}): Promise<Reach> {
  return searchWith(wasm(), "reach", game, options) as Promise<Reach>;
}
