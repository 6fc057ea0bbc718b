import * as encode from "./encode.js";
import { invalid } from "./error.js";
import { loadInstance, type Source } from "./load.js";
import type { Progress, SearchOptions } from "./tools.js";

const REPORT_EVERY_MS = 100;

/** @internal The module has no clock, so it asks all the time whether to go on. */
export async function searchWith(wasm: URL, task: string, game: Source, options: SearchOptions): Promise<unknown> {
  const { seconds = 60, memory = 2 ** 29, save = new Uint8Array(), onProgress } = options;
  if (!(seconds > 0)) throw invalid(`\`seconds\` must be above 0, not ${seconds}`);
  const args = [encode.whole(memory, "`memory`"), encode.bytes(save, "a save")];
  const { instance, run } = await loadInstance(wasm, game, options);
  const end = performance.now() + seconds * 1000;
  let nextReport = 0;
  let isStopped = false;
  instance.ask = (progress): boolean => {
    const now = performance.now();
    if (!isStopped && now >= nextReport) {
      nextReport = now + REPORT_EVERY_MS;
      isStopped = onProgress?.(progress as Progress) === false;
    }
    return !isStopped && now < end;
  };
  return run(task, args);
}
