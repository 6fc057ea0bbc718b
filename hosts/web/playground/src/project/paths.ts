/** Levels, tilesets and buffers, by their paths from the game file's folder. */
export type Assets = ReadonlyMap<string, Uint8Array>;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The way to a path from the folder that a file is in. */
export function relativeTo(file: string, path: string): string {
  const folders = file.split("/").slice(0, -1);
  const steps = path.split("/");
  let shared = 0;
  while (shared < Math.min(folders.length, steps.length - 1) && folders[shared] === steps[shared]) shared++;
  return [...folders.slice(shared).map(() => ".."), ...steps.slice(shared)].join("/");
}

/** How many steps two paths have in common at their ends. */
export function sharedEnd(...paths: [string, string]): number {
  const [first = [], second = []] = paths.map((path) => path.normalize().toLowerCase().split("/").reverse());
  const differing = first.findIndex((step, index) => step !== second[index]);
  return differing < 0 ? first.length : differing;
}

/** A file dialog gives no folders, so a file that is not at its path is found by the end of that. */
export function findAsset(assets: Assets, path: string): Uint8Array | undefined {
  if (assets.has(path)) return assets.get(path);
  const fits = Array.from(assets.keys(), (other) => ({ other, steps: sharedEnd(path, other) }));
  const [best, next] = fits.filter(({ steps }) => steps > 0).sort((a, b) => b.steps - a.steps);
  if (best && best.steps === next?.steps) {
    throw new Error(`${path} could be ${best.other} or ${next.other}; give the whole path of one`);
  }
  return best && assets.get(best.other);
}
