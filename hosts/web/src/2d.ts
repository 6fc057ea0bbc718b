import type { Game } from "./game.js";
import { type LoadOptions, loadWith, pointToLoaders, type Source } from "./load.js";

export * from "./api.js";

/** Loads a game, with a smaller module that has only the platformer and the arenas. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  return loadWith(new URL("./lockstride-2d.wasm", import.meta.url), game, options).catch(pointToLoaders);
}
