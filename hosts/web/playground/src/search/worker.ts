// Runs one search, off the page's thread.

import { reach, solve } from "lockstride/loaders";

import { finder } from "../project/project.js";
import type { Report, Request } from "./messages.js";

const report = (it: Report): void => postMessage(it);

addEventListener("message", ({ data: { task, sources, seconds } }: MessageEvent<Request>) => {
  const { game, mods, assets } = sources;
  const search = task === "solve" ? solve : reach;
  search(game, { mods, files: finder(assets), seconds, onProgress: (progress) => report({ progress }) }).then(
    (found) => report({ found }),
    (error: unknown) => report({ error: (error as Error).message }),
  );
});
