import { type Fault, LockstrideError } from "lockstride/loaders";

import { demoOf, exampleMods } from "./demos/index.js";
import { byId, messageOf, say } from "./dom.js";
import { announce, dismiss } from "./panels/banner.js";
import { type Edit, FilesPanel } from "./panels/files.js";
import { Player } from "./play/player.js";
import type { Options, Rules } from "./play/rules.js";
import { carryOver, type Loaded, Session, type Turn } from "./play/session.js";
import type { Opened } from "./project/gather.js";
import { baseName } from "./project/paths.js";
import { type Asked, loadGame, type Project, type Sources, sourcesOf } from "./project/project.js";
import { describe, turnsOf } from "./search/findings.js";
import type { Task } from "./search/messages.js";
import { Searcher } from "./search/searcher.js";

/** A typed edit applies once the typing has rested for so long. */
const REST_MS = 150;
const NO_RULES: Rules = {};

/** Keeps the running game in step with the files of the project that is open. Each project has a game of its own. */
export class Workbench {
  readonly player = new Player();
  readonly files = new FilesPanel((edit) => this.edited(edit));
  /** The files that the last load asked for, whether or not it succeeded. */
  asked: Asked = new Map();
  readonly #searcher = new Searcher();
  readonly #sessions = new WeakMap<Project, Session>();
  readonly #keep: (project: Project) => void;
  #project: Project;
  #options: { rules: Rules; made: Options | undefined } | undefined;
  #timer: number | undefined;
  /** Counts the loads, so that one which a later has overtaken is dropped. */
  #loads = 0;

  /** `keep` hears of each edit. */
  constructor(project: Project, keep: (project: Project) => void) {
    this.#project = project;
    this.#keep = keep;
  }

  get project(): Project {
    return this.#project;
  }

  /** Its game goes on from where it was left. */
  async open(project: Project): Promise<void> {
    this.#project = project;
    this.#searcher.cancel();
    dismiss();
    this.files.open(project);
    this.files.report([], "error");
    this.#play(this.#sessions.get(project));
    await this.apply();
  }

  edited(edit: Edit): void {
    this.#keep(this.#project);
    this.#begin();
    if (edit === "typed") this.#timer = setTimeout(() => void this.apply(), REST_MS);
    // The old state may lie where the reverted level has a wall.
    else void this.apply(edit === "reverted");
  }

  /** Loads the project's files. With a fault, its last good game plays on, or starts again if that was asked for. */
  async apply(restarts = false): Promise<void> {
    const isLatest = this.#begin();
    const sources = sourcesOf(this.#project);
    const asked: Asked = new Map();
    try {
      const loaded = { game: await loadGame(sources, asked), sources, asked };
      if (!isLatest()) return;
      this.asked = asked;
      this.files.report([...missing(asked), ...loaded.game.warnings], "warning");
      say("applied", this.#adopt(loaded, restarts));
    } catch (error) {
      if (!isLatest()) return;
      const before = this.#sessions.get(this.#project);
      this.asked = asked;
      this.files.report([...missing(asked), ...faultsOf(error)], "error");
      say("applied", before ? "not applied; the last good version plays" : "not applied");
      say("empty", "Nothing is playing, since the files have a fault.");
      if (before && restarts) await this.#startAgain(before, (loaded) => this.#session(loaded));
    }
  }

  /** Plays a replay with the running game's files, or if `changed` only its inputs. */
  async playReplay(file: Opened, changed = false): Promise<void> {
    const name = baseName(file.path);
    const before = this.player.session;
    if (!before) {
      announce(`${name} needs its game. Open the two together.`);
      return;
    }
    try {
      await this.#startAgain(before, (loaded) => {
        const { steps, isComplete } = loaded.game.startPlayback(file.bytes, { name, changed });
        announce(`Playing ${name}${isComplete ? "" : ", which is cut off"}.`, this.#wayBack(before));
        return this.#session(loaded, Array<Turn>(steps).fill("replay"));
      });
    } catch (error) {
      const anyway = { label: "Play its inputs anyway", act: () => this.playReplay(file, true) };
      announce(messageOf(error), ...(changed ? [] : [anyway]));
    }
  }

  /** Searches the game that is playing, from its start. A route is played, and a map is drawn. */
  search(task: Task): void {
    const searched = this.player.session;
    if (!searched) {
      announce("There is no game to search.");
      return;
    }
    dismiss();
    this.#searcher.start(task, searched.files.sources, (findings) => {
      const before = this.player.session ?? searched;
      const { route } = findings;
      const playRoute = async (): Promise<void> => {
        await this.#startAgain(before, (loaded) => {
          announce(`${describe(findings)} This is the route.`, this.#wayBack(before));
          return Object.assign(this.#session(loaded, route ? turnsOf(route) : []), { findings });
        });
      };
      if (route && task === "solve") return void playRoute();
      const clear = (): void => {
        before.findings = undefined;
        this.player.refresh();
        dismiss();
      };
      before.findings = findings;
      this.player.refresh();
      const play = route ? [{ label: "Play the route", act: playRoute }] : [];
      announce(describe(findings), ...play, { label: "Clear", act: clear });
    });
  }

  /** Drops any load that is under way, and gives the test of whether the next has been dropped too. */
  #begin(): () => boolean {
    const own = ++this.#loads;
    clearTimeout(this.#timer);
    say("applied", "");
    say("empty", "Loading…");
    return () => own === this.#loads;
  }

  /** Plays a game that has just loaded, and says how. */
  #adopt(loaded: Loaded, restarts: boolean): string {
    const before = this.player.session;
    const isSame = before?.game.fingerprint() === loaded.game.fingerprint();
    if (before && isSame && !restarts) {
      before.files = { sources: loaded.sources, asked: loaded.asked };
      this.#options?.made?.show?.(loaded.sources.game.text);
      return "✓ applied";
    }
    dismiss();
    if (!isSame && this.#searcher.cancel()) announce("The search was stopped, since the game has changed.");
    const goesOn = before !== undefined && !restarts && carryOver(before, loaded);
    const session = this.#session(loaded);
    if (before && !restarts) session.isPaused = before.isPaused;
    if (goesOn) session.chosen = before.chosen;
    if (isSame) session.findings = before.findings;
    this.#play(session, goesOn);
    return goesOn ? "✓ applied to the running game" : "✓ applied from the start";
  }

  /** Loads a session's own files again, whatever the editor has. */
  async #startAgain({ files }: Session, begin: (loaded: Loaded) => Session): Promise<void> {
    const project = this.#project;
    const before = this.player.session;
    const game = await loadGame(files.sources);
    if (project === this.#project && before === this.player.session) this.#play(begin({ ...files, game }));
  }

  #wayBack(session: Session): { label: string; act: () => void } {
    const act = (): void => {
      dismiss();
      this.#play(session);
    };
    return { label: "Back to your run", act };
  }

  #session(loaded: Loaded, future: readonly Turn[] = []): Session {
    return new Session(loaded, demoOf(loaded)?.rules ?? NO_RULES, future);
  }

  #play(session: Session | undefined, keepsView = false): void {
    if (session) this.#sessions.set(this.#project, session);
    this.player.play(session, keepsView);
    this.files.offer(exampleMods(session));
    this.#showOptions(session?.rules ?? NO_RULES, session?.files.sources);
  }

  #showOptions(rules: Rules, sources: Sources | undefined): void {
    if (this.#options?.rules !== rules) {
      const made = rules.createOptions?.({
        give: (order, look) => this.player.give(order, look),
        edit: (change) => {
          this.files.write(this.#project.game, change(this.#project.game.text));
          this.edited("typed");
        },
      });
      this.#options = { rules, made };
      byId("options", HTMLElement).replaceChildren(...(made?.elements ?? []));
    }
    if (sources) this.#options.made?.show?.(sources.game.text);
  }
}

function fault(file: string | null, message: string): Fault {
  return { file, line: null, column: null, path: "", message };
}

function missing(asked: Asked): Fault[] {
  const paths = [...asked.keys()].filter((path) => !asked.get(path));
  return paths.map((path) => fault(path, "it has not been opened; open or drop it too"));
}

function faultsOf(error: unknown): readonly Fault[] {
  return error instanceof LockstrideError && error.faults.length > 0 ? error.faults : [fault(null, messageOf(error))];
}
