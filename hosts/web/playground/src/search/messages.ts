// What passes between the page and its worker.

import type { Progress, Reach, Solution } from "lockstride/loaders";

import type { Sources } from "../project/project.js";

export type Task = "solve" | "reach";

export interface Request {
  readonly task: Task;
  readonly sources: Sources;
  readonly seconds: number;
}

export type Report =
  { readonly progress: Progress } | { readonly found: Solution | Reach } | { readonly error: string };
