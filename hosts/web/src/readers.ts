// The two ways in which the module gets the files that a game names.

import * as encode from "./encode.js";
import { beside, causeOf, nameOf, read, resolve } from "./files.js";
import type { Open, Wanted } from "./instance.js";

type Content = Uint8Array | string;

export type Files = Readonly<Record<string, Content>> | ((path: string) => Content | undefined);

/** @internal */
export interface Reader {
  readonly open: Open;
  /** Runs a task that calls `open`, as often as it takes to have all its files. */
  retry(task: () => unknown): unknown;
}

const UNREAD = "it has not been read yet";

/** @internal */
export function readerAmong(files: Files = {}): Reader {
  const byPath = new Map(Object.entries(typeof files === "function" ? {} : files).map(([at, it]) => [tidy(at), it]));
  const open: Open = (path, wants) => {
    if (wants === "place") return encode.text(path, "a path");
    const file = typeof files === "function" ? files(tidy(path)) : byPath.get(tidy(path));
    if (file === undefined) return "it is not among the `files` that were given";
    return typeof file === "string" ? encode.text(file, "a file") : encode.bytes(file, "a file");
  };
  return { open, retry: (task) => task() };
}

/** @internal The engine reads files at once, and a page cannot. So it starts again for as long as it asks for new ones. */
export function readerBeside(base: URL): Reader {
  const fetchFile = async (path: string, wants: Wanted): Promise<Uint8Array> =>
    wants === "bytes" ? read(beside(base, path)) : encode.text(nameOf(await resolve(beside(base, path))), "a path");
  const found = new Map<string, ReturnType<Open>>();
  const pending: Promise<unknown>[] = [];
  const open: Open = (path, wants) => {
    const key = `${wants} ${path}`;
    const known = found.get(key);
    if (known !== undefined) return known;
    found.set(key, UNREAD);
    pending.push(
      fetchFile(path, wants)
        .catch(causeOf)
        .then((file) => found.set(key, file)),
    );
    return UNREAD;
  };
  async function retry(task: () => unknown): Promise<unknown> {
    for (;;) {
      try {
        const answer = task();
        if (pending.length === 0) return answer;
      } catch (error) {
        if (pending.length === 0) throw error;
      }
      await Promise.all(pending.splice(0));
    }
  }
  return { open, retry };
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
