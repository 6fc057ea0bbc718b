// Reading by path or URL, in a page, a worker or Node.

interface NodeModules {
  "node:fs/promises": {
    readFile(url: URL): Promise<Uint8Array<ArrayBuffer>>;
    realpath(url: URL): Promise<string>;
    stat(url: URL): Promise<{ isFile(): boolean }>;
  };
  "node:url": { pathToFileURL(path: string): URL };
}

/** Bundlers do not follow this, as they would an import. */
function node<Name extends keyof NodeModules>(name: Name): NodeModules[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?: (name: string) => unknown } };
  return process?.getBuiltinModule?.(name) as NodeModules[Name] | undefined;
}

/** A string is a path in Node, and a URL from the page's own elsewhere. */
export function toUrl(place: string | URL): URL {
  if (place instanceof URL || /^(https?|file|blob|data):/.test(place)) return new URL(place);
  const { document, location } = globalThis as { document?: Document; location?: Location };
  return node("node:url")?.pathToFileURL(place) ?? new URL(place, document?.baseURI ?? location?.href);
}

/** The name that the engine knows a URL by. The paths in a file are relative to its name. */
export function nameOf(url: URL): string {
  return url.pathname.startsWith("/") ? decodeURIComponent(url.pathname) : url.protocol;
}

/** The URL of a path that the engine asks for. It is always on the host that `base` is on. */
export function beside(base: URL, path: string): URL {
  const url = new URL(base);
  // A URL drops tabs and line breaks, which would let `.\t.` pass for a name and then lead out of the folder.
  [url.pathname, url.search] = [path.replace(/[%\t\n\r]/g, encodeURIComponent), ""];
  return url;
}

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const disk = url.protocol === "file:" ? node("node:fs/promises") : undefined;
  if (disk && !(await disk.stat(url)).isFile()) throw new Error("it is not a regular file");
  if (disk) return disk.readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answers ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Where the links on a disk lead. A missing file is taken to be where it is named. */
export async function resolve(url: URL): Promise<URL> {
  const disk = url.protocol === "file:" ? node("node:fs/promises") : undefined;
  return (await disk?.realpath(url).then(toUrl, () => url)) ?? url;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
