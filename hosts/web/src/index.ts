import type { Game } from "./game.js";
import { type LoadOptions, loadWith, pointToLoaders, type Source } from "./load.js";

export * from "./api.js";

/** Loads a game whose level is written in its file. `lockstride/loaders` also reads level files. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  return loadWith(new URL("./lockstride.wasm", import.meta.url), game, options).catch(pointToLoaders);
}
