import type { Game } from "./game.js";
import { type LoadOptions, loadWith, moduleUrl, type Source } from "./load.js";

export * from "./api.js";

/** Loads a game, with a larger module that also reads Tiled, LDtk, OBJ and glTF files. */
export function load(game: Source, options: LoadOptions = {}): Promise<Game> {
  const wasm = moduleUrl(
    new URL("./lockstride-loaders.wasm", import.meta.url),
    new URL("lockstride/" + "lockstride-loaders.wasm", import.meta.url),
  );
  return loadWith(wasm, game, options);
}
