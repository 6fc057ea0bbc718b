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

export interface Page {
  readonly shelf: Shelf;
  readonly bench: Workbench;
  readonly show: (project: Project) => Promise<void>;
}

/** A game file, or a level that the open game does not name, becomes a project of its own. Anything else joins the open one. */
export async function bring(opened: readonly Opened[], page: Page): Promise<void> {
  const files = await Promise.all(opened.map(sort));
  const games = withRole(files, "game");
  const levels = withRole(files, "level");
  const isNamed = (file: Sorted): boolean => names(page.bench, file);
  const heads = games.length > 0 ? games : levels.some(isNamed) ? [] : levels;
  if (heads.length > 0) {
    await openApart(files, heads, page);
  } else if (files.some((file) => file.role !== "other" || isNamed(file))) {
    await join(files, page);
  } else {
    const what =
      files
        .slice(0, 3)
        .map(({ name }) => name)
        .join(", ") || "that";
    announce(`Nothing was opened: ${what} is no game, mod, level or replay, nor a file that this game names.`);
  }
}

function withRole(files: readonly Sorted[], ...roles: Role[]): Sorted[] {
  return files.filter(({ role }) => roles.includes(role));
}

/** A load stops at its first fault, so the game may name more than it has asked for. */
function names({ project, asked }: Workbench, { name }: Sorted): boolean {
  const written = project.game.text.match(/(?<=")[^"\n]+\.\w+(?=")/g) ?? [];
  return [...asked.keys(), ...written].some((path) => sharedEnd(path, name) > 0);
}

async function openApart(files: readonly Sorted[], heads: readonly Sorted[], page: Page): Promise<void> {
  const head = heads[0] as Sorted;
  const project = await create(page.shelf, head, withRole(files, "level", "other"));
  // Of a folder with several games, nothing says which the mods are for.
  for (const mod of withRole(files, "mod")) takeMod(page.bench, project, mod, heads.length === 1);
  if (project.mods.length === 0) addMod(project, { name: "mod.json", text: "" });
  await play(project, files, page);
  if (heads.length === 1) return;
  announce(`This is ${head.name}, the first of ${heads.length} ${head.role}s. Open another by itself to play that.`);
}

async function join(files: readonly Sorted[], page: Page): Promise<void> {
  const { bench } = page;
  const { project } = bench;
  const before = project.assets;
  const [replaced] = await extend(bench, withRole(files, "level", "other"));
  const mods = withRole(files, "mod").map((mod) => takeMod(bench, project, mod, true));
  await play(project, files, page);
  if (mods.length > 0 && project === bench.project) bench.files.open(project, mods.at(-1));
  if (!replaced || withRole(files, "replay").length > 0) return;

  // It may be another level with the same name.
  const undo = async (): Promise<void> => {
    project.assets = before;
    await extend(bench, []);
    await play(project, [], page);
  };
  const levels = withRole(files, "level");
  const apart = { label: "Open it in its own tab", act: () => undo().then(() => openApart(files, levels, page)) };
  const actions = [{ label: "Undo", act: undo }, ...(levels.length > 0 ? [apart] : [])];
  announce(`${replaced} has taken the place of the file with that name.`, ...actions);
}

async function play(project: Project, files: readonly Sorted[], { shelf, bench, show }: Page): Promise<void> {
  const [replay] = withRole(files, "replay");
  shelf.keep(project, "all");
  await show(project);
  if (replay && project === bench.project) await bench.playReplay(replay);
}

async function create(shelf: Shelf, head: Sorted, files: readonly Sorted[]): Promise<Project> {
  const assets: Assets = new Map(files.map(({ path, bytes }) => [relativeTo(head.path, path), bytes]));
  const title = head.name.replace(/(\.game)?\.\w+$/i, "");
  if (head.role === "game") return shelf.add(title === "game" ? "My game" : title, head, assets);
  return shelf.add(title, { name: `${title}.game.json`, text: await gameFor(head.name, assets) }, assets, head.name);
}

/** Each file takes the place of the one that the game has by that name. Gives the names of those that did. */
async function extend(bench: Workbench, files: readonly Sorted[]): Promise<string[]> {
  const { project, asked } = bench;
  const assets = new Map(project.assets);
  const replaced: string[] = [];
  for (const { name, path, bytes } of files) {
    const [nearest] = [...asked.keys(), ...project.assets.keys()].sort(
      (a, b) => sharedEnd(b, path) - sharedEnd(a, path),
    );
    const place = nearest && sharedEnd(nearest, path) > 0 ? nearest : path;
    const old = project.assets.get(place) ?? asked.get(place);
    for (const [other, content] of assets) if (content === old) assets.delete(other);
    assets.set(place, bytes);
    if (old) replaced.push(name);
  }
  project.assets = assets;
  const { game, madeFor } = project;
  // A tileset that comes late may say what collides.
  if (madeFor && game.text === game.original) {
    game.original = await gameFor(madeFor, assets);
    bench.files.write(game, game.original);
  }
  return replaced;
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
