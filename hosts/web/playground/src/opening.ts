// Where the files that a visitor brings go.

import { announce } from "./panels/banner.js";
import { OFF } from "./project/bundle.js";
import type { Opened } from "./project/gather.js";
import { gameFor } from "./project/level-game.js";
import { type Assets, relativeTo, sharedEnd } from "./project/paths.js";
import { addMod, type Mod, type Project } from "./project/project.js";
import type { Shelf } from "./project/shelf.js";
import { type Role, sort, type Sorted } from "./project/sort.js";
import type { Workbench } from "./workbench.js";

/**
 * A game file, or a level that the open game does not name, becomes a project of its own. Anything else joins the open
 * one. `show` opens a project.
 */
export async function bring(
  opened: readonly Opened[],
  shelf: Shelf,
  bench: Workbench,
  show: (project: Project) => Promise<void>,
): Promise<void> {
  const files = await Promise.all(opened.map(sort));
  const all = (...roles: Role[]): Sorted[] => files.filter(({ role }) => roles.includes(role));
  const isNamed = ({ path }: Sorted): boolean => [...bench.asked.keys()].some((asked) => sharedEnd(asked, path) > 0);
  const heads = all("game").length > 0 ? all("game") : all("level").some(isNamed) ? [] : all("level");
  const [head, ...others] = heads;
  const [replay] = all("replay");
  const assets = head ? all("level", "other") : all("level", "other").filter((it) => isNamed(it) || joins(it, files));
  if (!head && !replay && assets.length + all("mod").length === 0) {
    const names = files.slice(0, 3).map(({ name }) => name);
    announce(
      `Nothing was opened: ${names.join(", ") || "that"} is no game, mod, level or replay, nor a file that this game names.`,
    );
    return;
  }

  const project = head ? await create(shelf, head, assets) : await extend(bench, assets);
  // Of a folder with several games, nothing says which the mods are for.
  const mods = all("mod").map((mod) => takeMod(bench, project, mod, all("game").length < 2));
  if (project.mods.length === 0) addMod(project, { name: "mod.json", text: "" });
  shelf.keep(project, "all");
  await show(project);
  if (!head && mods.length > 0) bench.files.open(project, mods.at(-1));
  if (replay) return bench.playReplay(replay);
  if (head && others.length > 0) {
    announce(`This is ${head.name}, the first of ${heads.length} ${head.role}s. Open another by itself to play that.`);
  }
}

/** A level that is exported again may come with files that its last version did not name. */
function joins(file: Sorted, files: readonly Sorted[]): boolean {
  return file.role === "other" && files.some(({ role }) => role === "level");
}

async function create(shelf: Shelf, head: Sorted, files: readonly Sorted[]): Promise<Project> {
  const assets: Assets = new Map(files.map(({ path, bytes }) => [relativeTo(head.path, path), bytes]));
  const title = head.name.replace(/(\.game)?\.\w+$/i, "");
  if (head.role === "game") return shelf.add(title === "game" ? "My game" : title, head, assets);
  return shelf.add(title, { name: `${title}.game.json`, text: await gameFor(head.name, assets) }, assets, head.name);
}

/** Each file takes the place of the one that the game has read by that name. */
async function extend(bench: Workbench, files: readonly Sorted[]): Promise<Project> {
  const { project, asked } = bench;
  const assets = new Map(project.assets);
  for (const { path, bytes } of files) {
    const [nearest] = [...asked.keys()].sort((a, b) => sharedEnd(b, path) - sharedEnd(a, path));
    const place = nearest && sharedEnd(nearest, path) > 0 ? nearest : path;
    for (const [old, content] of assets) if (content === asked.get(place)) assets.delete(old);
    assets.set(place, bytes);
  }
  project.assets = assets;
  const { game, madeFor } = project;
  // A tileset that comes late may say what collides.
  if (madeFor && files.length > 0 && game.text === game.original) {
    game.original = await gameFor(madeFor, assets);
    bench.files.write(game, game.original);
  }
  return project;
}

/** A newer version takes the place of a mod with its name, unless that has been edited here. */
function takeMod(bench: Workbench, project: Project, file: Sorted, mayBeOn: boolean): Mod {
  const isOn = mayBeOn && !`/${file.path}`.endsWith(`/${OFF}${file.name}`);
  const old = project.mods.find(
    ({ name, text, original }) => name === file.name && [original, file.text].includes(text),
  );
  if (!old) return addMod(project, file, isOn);
  bench.files.write(old, file.text);
  return Object.assign(old, { original: file.text, isOn });
}
