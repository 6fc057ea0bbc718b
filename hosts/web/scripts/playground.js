// Builds the playground into playground/dist, a static site. With --serve, serves it on the port PORT, or 8080.

import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { serve } from "./serve.js";

const WEB = join(import.meta.dirname, "..");
const SITE = join(WEB, "playground/dist");

rmSync(SITE, { recursive: true, force: true });
await build({
  absWorkingDir: join(WEB, "playground"),
  entryPoints: {
    main: "src/main.ts",
    worker: "src/search/worker.ts",
    style: "style.css",
    index: "index.html",
    icon: "icon.svg",
  },
  loader: { ".html": "copy", ".svg": "copy", ".json": "text", ".jsonc": "text", ".tmx": "text", ".obj": "text" },
  alias: { examples: join(WEB, "../../examples") },
  outdir: SITE,
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
});
copyFileSync(join(WEB, "dist/lockstride-loaders.wasm"), join(SITE, "lockstride-loaders.wasm"));

if (process.argv.includes("--serve")) {
  console.log(`The playground is at ${(await serve(SITE, Number(process.env.PORT ?? 8080))).url}`);
}
