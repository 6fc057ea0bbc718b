import { loadWith, moduleUrl, pointToLoaders } from "./core.js";
import type { Game } from "./game.js";
import type { LoadOptions, Source } from "./load.js";

export * from "./api.js";

/** Loads a game, with a smaller module that has only the platformer and the arenas. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  const wasm = moduleUrl(
    new URL("./lockstride-2d.wasm", import.meta.url),
    new URL("lockstride/" + "lockstride-2d.wasm", import.meta.url),
  );
  return loadWith(wasm, game, options).catch(pointToLoaders);
}
