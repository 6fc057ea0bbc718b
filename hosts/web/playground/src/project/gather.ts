// From what was chosen or dropped to a flat list of files.

import { unzipSync } from "fflate";

export interface Opened {
  readonly path: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

const MOST_FILES = 10_000;
const MOST_BYTES = 512 * 2 ** 20;
/** Nothing collides by its picture or its sound, and no level is hidden. */
const UNWANTED = /\.(png|jpe?g|webp|gif|bmp|tga|ktx2?|psd|aseprite|blend1?|wav|ogg|mp3)$|(^|\/)(\.[^/]|__MACOSX)/i;

/** Call it within the event, after which the browser forgets the items. */
export function dropped({ items }: DataTransfer): (File | FileSystemEntry)[] {
  return Array.from(items, (item) => item.webkitGetAsEntry() ?? item.getAsFile()).filter((it) => it !== null);
}

/** Folders and zips are opened. */
export async function gather(sources: readonly (File | FileSystemEntry)[]): Promise<Opened[]> {
  const found: Opened[] = [];
  const total = { files: 0, bytes: 0 };

  function admits(path: string, size: number): boolean {
    if (UNWANTED.test(path) || path.endsWith("/")) return false;
    total.bytes += size;
    if (++total.files > MOST_FILES || total.bytes > MOST_BYTES) {
      throw new Error(`${path}: with this there are over 10,000 files or 512 MiB; open only those of one game`);
    }
    return true;
  }

  async function add(path: string, file: File): Promise<void> {
    if (!admits(path, file.size)) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(path)) return void found.push({ path, bytes });
    try {
      const entries = unzipSync(bytes, { filter: ({ name, originalSize }) => admits(name, originalSize) });
      for (const [name, content] of Object.entries(entries)) found.push({ path: name, bytes: content.slice() });
    } catch (cause) {
      throw new Error(`${path} cannot be unpacked: ${(cause as Error).message}`, { cause });
    }
  }

  async function visit(source: File | FileSystemEntry): Promise<void> {
    if (source instanceof File) return add(source.name, source);
    const path = source.fullPath.slice(1);
    if (source.isFile) return add(path, await new Promise((...ends) => (source as FileSystemFileEntry).file(...ends)));
    if (UNWANTED.test(path)) return;
    const reader = (source as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
      if (batch.length === 0) return;
      for (const entry of batch) await visit(entry);
    }
  }

  for (const source of sources) await visit(source);
  return found;
}
