import type { Progress, Reach, Solution } from "lockstride/loaders";

import { byId, count, focusStage, onClick, say } from "../dom.js";
import { announce } from "../panels/banner.js";
import type { Sources } from "../project/project.js";
import type { Report, Request, Task } from "./messages.js";

interface TrustedTypes {
  createPolicy(name: string, rules: Policy): Policy;
}

interface Policy {
  createScriptURL(ignored: string): string;
}

/** The page's policy lets a script's address through only by this. */
const ONLY_THE_WORKER: Policy = { createScriptURL: () => new URL("worker.js", document.baseURI).href };
const policy = (globalThis as { trustedTypes?: TrustedTypes }).trustedTypes?.createPolicy("worker", ONLY_THE_WORKER);

/** Runs one search at a time in a worker, and shows how far it has come. */
export class Searcher {
  readonly #bar = byId("search-progress", HTMLProgressElement);
  #worker: Worker | undefined;

  constructor() {
    onClick("search-cancel", () => {
      this.cancel();
      focusStage();
    });
  }

  start(task: Task, sources: Sources, onFound: (found: Solution | Reach) => void): void {
    this.cancel();
    const seconds = Number(byId("search-seconds", HTMLSelectElement).value);
    const worker = new Worker((policy ?? ONLY_THE_WORKER).createScriptURL(""), { type: "module" });
    const fail = (why: string): void => announce(`${task === "solve" ? "Solve" : "Reach"} cannot run: ${why}.`);
    let start: number | undefined;
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) {
        start ??= performance.now();
        this.#show(data.progress, (performance.now() - start) / 1000 / seconds);
        return;
      }
      this.cancel();
      if ("found" in data) onFound(data.found);
      else fail(data.error);
    });
    worker.addEventListener("error", () => {
      this.cancel();
      fail("its worker did not start");
    });
    worker.postMessage({ task, sources, seconds } satisfies Request);
    this.#worker = worker;
    this.#bar.removeAttribute("value");
    say("search-text", "Loading…");
    byId("searching", HTMLElement).hidden = false;
  }

  /** Says whether one was running. */
  cancel(): boolean {
    const wasRunning = this.#worker !== undefined;
    this.#worker?.terminate();
    this.#worker = undefined;
    byId("searching", HTMLElement).hidden = true;
    return wasRunning;
  }

  #show({ passes, expanded, nearest }: Progress, part: number): void {
    const gap = nearest?.gap ? [`${nearest.gap.toFixed(1)} from the goal`] : [];
    this.#bar.value = part;
    say("search-text", [`Pass ${passes}`, count(expanded, "state"), ...gap].join(" · "));
  }
}
