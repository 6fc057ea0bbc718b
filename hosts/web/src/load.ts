import * as encode from "./encode.js";
import { type Fault, invalid, LockstrideError } from "./error.js";
import { causeOf, nameOf, read, toUrl } from "./files.js";
import { Game } from "./game.js";
import { Instance } from "./instance.js";
import { MEMORY_RANGE } from "./memory.js";
import { unpack } from "./packing.js";
import { type Files, readerAmong, readerBeside } from "./readers.js";

/** A game file or a mod: its path or URL, or its text with the name that faults call it by. */
export type Source = string | URL | { readonly text: string; readonly name?: string };

export interface LoadOptions {
  /** They apply in this order. */
  readonly mods?: readonly Source[];
  /**
   * The files that the game names, by path, or a function that finds one. Without this they are read from beside a game
   * that has a path or URL.
   */
  readonly files?: Files;
  /** For a stranger's game: the path or URL of the folder that all the files that it names must lie under. */
  readonly confine?: string | URL;
  /** The WebAssembly module, if it is not beside the script. */
  readonly wasm?: string | URL | WebAssembly.Module;
  /** The bytes that the game's memory may grow to: from 4 MiB to 4 GiB, and 2 GiB by default. */
  readonly maxMemory?: number;
}

interface Named {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly url?: URL;
}

const modules = new Map<string, Promise<WebAssembly.Module>>();
const unpackedModules = new WeakMap<WebAssembly.Module, Promise<WebAssembly.Module>>();

/** @internal A game that has loaded in its instance. */
export interface Loaded {
  readonly instance: Instance;
  readonly warnings: Fault[];
  /** Runs another task on the same files, in place of the game. */
  readonly run: (task: string, more: Uint8Array[]) => unknown;
}

/** @internal */
export async function loadWith(defaultWasm: URL, source: Source, options: LoadOptions): Promise<Game> {
  const { instance, warnings } = await loadInstance(defaultWasm, source, options);
  return new Game(instance, warnings);
}

/** @internal */
export async function loadInstance(defaultWasm: URL, source: Source, options: LoadOptions): Promise<Loaded> {
  const { mods = [], files, confine } = options;
  const [instance, game, ...named] = await Promise.all([
    instantiate(defaultWasm, options),
    readSource(source, "game"),
    ...mods.map((mod, index) => readSource(mod, `mod ${index + 1}`)),
  ]);
  const pair = ({ name, bytes }: Named): Uint8Array[] => [encode.text(name, "a name"), bytes];
  const folder = encode.text(confine === undefined || files ? "" : nameOf(toUrl(confine)), "a folder");
  const args = [...pair(game), encode.whole(named.length, "a count"), ...named.flatMap(pair), folder];
  const reader = game.url && !files ? readerBeside(game.url) : readerAmong(files);
  return {
    instance,
    warnings: (await reader.retry(() => instance.runTask("load", args, reader.open))) as Fault[],
    run: (task, more) => instance.runTask(task, [...args, ...more], reader.open),
  };
}

/** @internal */
export async function inspectWith(defaultWasm: URL, level: string | URL, options: LoadOptions): Promise<unknown> {
  const instance = await instantiate(defaultWasm, options);
  const { files } = options;
  const path = encode.text(files ? String(level) : nameOf(toUrl(level)), "a path");
  const reader = files ? readerAmong(files) : readerBeside(toUrl(level));
  return reader.retry(() => instance.runTask("inspect", [path], reader.open));
}

async function instantiate(defaultWasm: URL, options: LoadOptions): Promise<Instance> {
  const { wasm = defaultWasm, maxMemory = 2 ** 31 } = options;
  if (!(maxMemory >= MEMORY_RANGE[0] && maxMemory <= MEMORY_RANGE[1])) {
    throw invalid(`\`maxMemory\` must be from 4 MiB to 4 GiB, not ${maxMemory}`);
  }
  return Instance.of(await compile(wasm), maxMemory);
}

async function readSource(source: Source, defaultName: string): Promise<Named> {
  if (typeof source === "string" && source.trimStart().startsWith("{")) {
    throw invalid("a string is a path; give the text of a file as `{ text }`");
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    return { name: source.name ?? defaultName, bytes: encode.text(source.text, "a source's `text`") };
  }
  const url = toUrl(source);
  try {
    return { name: nameOf(url), bytes: await read(url), url };
  } catch (cause) {
    const file = String(source);
    const message = `cannot be read: ${causeOf(cause)}`;
    const fault = { file, line: null, column: null, path: "", message };
    throw new LockstrideError("faults", `${file}: ${message}`, [fault], { cause });
  }
}

/** Each module is compiled once, for all games. */
async function compile(wasm: string | URL | WebAssembly.Module): Promise<WebAssembly.Module> {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) {
    return unpacked(wasm).catch((cause: unknown) => {
      throw new LockstrideError("invalid", `the WebAssembly module cannot be loaded: ${causeOf(cause)}`, [], { cause });
    });
  }
  const url = toUrl(wasm);
  const module =
    modules.get(url.href) ??
    read(url)
      .then((bytes) => WebAssembly.compile(bytes))
      .then(unpacked);
  modules.set(url.href, module);
  return module.catch((cause: unknown) => {
    modules.delete(url.href);
    throw new LockstrideError("invalid", `${url.href} cannot be loaded: ${causeOf(cause)}`, [], { cause });
  });
}

/** The module that this one holds if it is packed, or else itself. */
async function unpacked(module: WebAssembly.Module): Promise<WebAssembly.Module> {
  const known = unpackedModules.get(module);
  if (known) return known;
  const bytes = unpack(module);
  const compiled = bytes ? WebAssembly.compile(bytes) : Promise.resolve(module);
  unpackedModules.set(module, compiled);
  return compiled;
}

/**
 * @internal Where an entry point's module is.
 *
 * Vite's dev server moves a package's scripts and leaves its other files, but it does resolve a URL that names the
 * package. It sees one only after it has joined the strings of `byPackage`, which hides it from bundlers that cannot.
 */
export function moduleUrl(byPath: URL, byPackage: URL): URL {
  return /\/lockstride\/[^/]+$/.test(byPackage.pathname) ? byPath : byPackage;
}

/** @internal The engine's own message speaks of Cargo features. */
export function pointToLoaders(error: unknown): never {
  if (error instanceof LockstrideError && error.message.includes("this build leaves out")) {
    error.message += "; import `load` from `lockstride/loaders`";
  }
  throw error;
}
