import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const WEB = join(import.meta.dirname, "..");
export const ROOT = join(WEB, "../..");
export const STORY_HASH = readFileSync(join(ROOT, "hosts/story/hash.txt"), "utf8").trim();

/** Runs the command line: the program in LOCKSTRIDE, or else the debug build. It throws unless that succeeds. */
export function lockstride(args, cwd = ROOT) {
  const program = process.env.LOCKSTRIDE ?? join(ROOT, "target/debug/lockstride");
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });
}

/** The last line of `lockstride run --json`. */
export function runNatively(args, cwd) {
  return JSON.parse(
    lockstride(["run", ...args, "--json"], cwd)
      .trim()
      .split("\n")
      .at(-1),
  );
}

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A folder with these files, which lasts as long as the process. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "lockstride-"));
  folders.push(folder);
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

/** An empty project that has installed the output of `npm pack`, with the story's files beside it. */
export function projectWithPackage(files = {}) {
  const story = ["game.json", "jetpack.json"].map((name) => [name, readFileSync(join(ROOT, "hosts/story", name))]);
  const project = folderWith({
    "package.json": '{ "type": "module", "private": true }',
    "story.js": readFileSync(join(WEB, "test/story.js")),
    ...Object.fromEntries(story),
    ...files,
  });
  const npm = (cwd, ...args) => execFileSync("npm", [...args, "--silent"], { cwd, encoding: "utf8" }).trim();
  const tarball = npm(WEB, "pack", "--ignore-scripts", "--pack-destination", project);
  npm(project, "install", "--offline", "--no-audit", `./${tarball}`);
  return project;
}

/** The crowd example, with its Tiled map as rows, which need no loader. */
export function crowdText(count, id) {
  const lines = readFileSync(join(ROOT, "examples/galleries.tmx"), "utf8").match(/^\d+,.*/gm);
  const rows = lines.map((line) => line.replace(/(\d+),?/g, (_, tile) => (tile === "0" ? "." : "#")));
  const entities = [{ kind: "platformer", count, position: "scatter", bot: "wander" }];
  return JSON.stringify({ id, seed: 7, kits: [{ id: "physics.platformer" }], level: { rows }, entities });
}

export function steps(game, count) {
  for (let step = 0; step < count; step++) game.step();
}

/** The options of a test that is skipped unless the module of that entry point is built. */
export function needsModule(entry) {
  return { skip: !existsSync(join(WEB, `dist/lockstride-${entry}.wasm`)) && `needs \`npm run build ${entry}\`` };
}
