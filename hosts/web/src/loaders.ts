import type { Game } from "./game.js";
import { type LoadOptions, loadWith, type Source } from "./load.js";

export * from "./api.js";

/** Loads a game, with a larger module that also reads Tiled, LDtk, OBJ and glTF files. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  return loadWith(new URL("./lockstride-loaders.wasm", import.meta.url), game, options);
}
