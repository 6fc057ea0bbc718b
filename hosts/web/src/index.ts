import { loadWith, moduleUrl, pointToLoaders } from "./core.js";
import type { Game } from "./game.js";
import type { LoadOptions, Source } from "./load.js";

export * from "./api.js";

/** Loads a game whose level is written in its file. `lockstride/loaders` also reads level files. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  const wasm = moduleUrl(
    new URL("./lockstride.wasm", import.meta.url),
    new URL("lockstride/" + "lockstride.wasm", import.meta.url),
  );
  return loadWith(wasm, game, options).catch(pointToLoaders);
}
