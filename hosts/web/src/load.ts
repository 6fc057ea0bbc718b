import * as encode from "./encode.js";
import { type Fault, invalid, LockstrideError } from "./error.js";
import { beside, causeOf, nameOf, read, resolve, toUrl } from "./files.js";
import { Game } from "./game.js";
import { Instance, parse, type Wanted } from "./instance.js";
import { MEMORY_RANGE } from "./memory.js";
import { unpack } from "./packing.js";

/** A game file or a mod: its path or URL, or its text with the name that faults call it by. */
export type Source = string | URL | { readonly text: string; readonly name?: string };

export interface LoadOptions {
  /** They apply in this order. */
  readonly mods?: readonly Source[];
  /** The files that the game names, by path. Without this they are read from beside a game that has a path or URL. */
  readonly files?: Readonly<Record<string, Uint8Array | string>>;
  /** For a stranger's game: the path or URL of the folder that all the files that it names must lie under. */
  readonly confine?: string | URL;
  /** The WebAssembly module, if it is not beside the script. */
  readonly wasm?: string | URL | WebAssembly.Module;
  /** The bytes that the game's memory may grow to: from 4 MiB to 4 GiB, and 2 GiB by default. */
  readonly maxMemory?: number;
}

/** A file's bytes, or why there are none. */
type Found = Uint8Array | string;

interface Named {
  readonly name: string;
  readonly bytes: Uint8Array;
  readonly url?: URL;
}

const UNREAD = "it has not been read yet";

const modules = new Map<string, Promise<WebAssembly.Module>>();
const unpackedModules = new WeakMap<WebAssembly.Module, Promise<WebAssembly.Module>>();

/** @internal */
export async function loadWith(defaultWasm: URL, source: Source, options: LoadOptions): Promise<Game> {
  const { mods = [], files, confine, wasm = defaultWasm, maxMemory = 2 ** 31 } = options;
  if (!(maxMemory >= MEMORY_RANGE[0] && maxMemory <= MEMORY_RANGE[1])) {
    throw invalid(`\`maxMemory\` must be from 4 MiB to 4 GiB, not ${maxMemory}`);
  }
  const [module, game, ...named] = await Promise.all([
    compile(wasm),
    readSource(source, "game"),
    ...mods.map((mod, index) => readSource(mod, `mod ${index + 1}`)),
  ]);
  const pair = ({ name, bytes }: Named): Uint8Array[] => [encode.text(name, "a name"), bytes];
  const folder = encode.text(confine === undefined || files ? "" : nameOf(toUrl(confine)), "a folder");
  const args = [...pair(game), encode.whole(named.length, "a count"), ...named.flatMap(pair), folder];
  const instance = await Instance.of(module, maxMemory);
  const warnings = game.url && !files ? await loadBeside(instance, args, game.url) : loadAmong(instance, args, files);
  return new Game(instance, warnings);
}

function loadAmong(instance: Instance, args: Uint8Array[], files: LoadOptions["files"] = {}): Fault[] {
  const toBytes = (file: Uint8Array | string): Uint8Array =>
    typeof file === "string" ? encode.text(file, "a file") : encode.bytes(file, "a file");
  const found = new Map(Object.entries(files).map(([path, file]) => [tidy(path), toBytes(file)]));
  return attempt(instance, args, (path, wants) =>
    wants === "place"
      ? encode.text(path, "a path")
      : (found.get(tidy(path)) ?? "it is not among the `files` that were given"),
  );
}

/** The engine reads files at once, and a page cannot. So it loads again for as long as it asks for new ones. */
async function loadBeside(instance: Instance, args: Uint8Array[], base: URL): Promise<Fault[]> {
  const ask = async (path: string, wants: Wanted): Promise<Uint8Array> =>
    wants === "bytes" ? read(beside(base, path)) : encode.text(nameOf(await resolve(beside(base, path))), "a path");
  const found = new Map<string, Found>();
  for (;;) {
    const pending: Promise<unknown>[] = [];
    const open = (path: string, wants: Wanted): Found => {
      const key = `${wants} ${path}`;
      const known = found.get(key);
      if (known !== undefined) return known;
      found.set(key, UNREAD);
      pending.push(
        ask(path, wants)
          .catch(causeOf)
          .then((file) => found.set(key, file)),
      );
      return UNREAD;
    };
    try {
      const warnings = attempt(instance, args, open);
      if (pending.length === 0) return warnings;
    } catch (error) {
      if (pending.length === 0) throw error;
    }
    await Promise.all(pending);
  }
}

function attempt(instance: Instance, args: Uint8Array[], open: (path: string, wants: Wanted) => Found): Fault[] {
  return parse(instance.load([...args], open).pop()) as Fault[];
}

/** Without its `.` and `..` parts. */
function tidy(path: string): string {
  const parts: string[] = [];
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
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
