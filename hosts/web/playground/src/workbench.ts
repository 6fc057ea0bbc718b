import { type Fault, LockstrideError, type Reach, type Solution } from "lockstride/loaders";

import { demoOf, exampleMods } from "./demos/index.js";
import { byId, messageOf, say } from "./dom.js";
import { announce, dismiss } from "./panels/banner.js";
import { offerReplay } from "./panels/download.js";
import { type Edit, FilesPanel } from "./panels/files.js";
import { Player } from "./play/player.js";
import type { Options, Rules } from "./play/rules.js";
import { type Loaded, Session, type Turn } from "./play/session.js";
import { carryOver, startOf } from "./play/start.js";
import type { Opened } from "./project/gather.js";
import { baseName } from "./project/paths.js";
import { type Asked, loadGame, type Project, type Sources, sourcesOf } from "./project/project.js";
import { describe, turnsOf } from "./search/findings.js";
import type { Task } from "./search/messages.js";
import { Searcher } from "./search/searcher.js";

/** A typed edit applies once the typing has rested for so long. */
const REST_MS = 150;
const NO_RULES: Rules = {};

/** What is kept of a project while the page is open. */
interface Seat {
  /** Its last good game. */
  session?: Session;
  /** The visitor's own run, while a route or a replay has its place. */
  ownRun?: Session | undefined;
  /** The files that its loads have asked for, since the last that succeeded. */
  asked: Asked;
  /** Whether its next game is to play from the start. A load that is overtaken leaves this to the next. */
  restarts: boolean;
}

/** Keeps the running game in step with the files of the project that is open. Each project has a game of its own. */
export class Workbench {
  readonly player = new Player();
  readonly files = new FilesPanel((edit) => this.edited(edit));
  readonly #searcher = new Searcher();
  readonly #seats = new WeakMap<Project, Seat>();
  readonly #keep: (project: Project) => void;
  #project: Project;
  #options: { rules: Rules; made: Options | undefined } | undefined;
  #timer: number | undefined;
  /** Counts the loads, so that one which a later has overtaken is dropped. */
  #loads = 0;
  /** Until this ends, the running game is somewhere in its past. */
  #recording = Promise.resolve();

  /** `keep` hears of each edit. */
  constructor(project: Project, keep: (project: Project) => void) {
    this.#project = project;
    this.#keep = keep;
  }

  get project(): Project {
    return this.#project;
  }

  get asked(): Asked {
    return this.#seat.asked;
  }

  /** Its game goes on from where it was left. */
  async open(project: Project): Promise<void> {
    if (project !== this.#project) this.#clearNews("the tab");
    this.#project = project;
    this.files.open(project);
    this.files.report([], "error");
    this.#play(this.#seat.session);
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
    const seat = this.#seat;
    const sources = sourcesOf(this.#project);
    const asked: Asked = new Map();
    seat.restarts ||= restarts;
    try {
      const game = await loadGame(sources, asked).finally(() => this.#recording);
      if (!isLatest()) return;
      seat.asked = asked;
      this.files.report([...missing(asked), ...game.warnings], "warning");
      say("applied", this.#adopt({ game, sources, asked, start: startOf(game, sources.game.text) }));
    } catch (error) {
      if (!isLatest()) return;
      seat.asked = new Map([...seat.asked, ...asked]);
      this.files.report([...missing(asked), ...faultsOf(error)], "error");
      say("applied", seat.session ? "not applied; the last good version plays" : "not applied");
      say("empty", "Nothing is playing, since the files have a fault.");
      if (seat.restarts) await this.#startAgain((loaded) => this.#session(loaded));
    }
    seat.restarts = false;
  }

  exportReplay(): void {
    const { player } = this;
    player.setPaused(true);
    if (!player.session || player.isSuspended) return;
    player.isSuspended = true;
    this.#recording = offerReplay(this.#project.title, player.session).finally(() => (player.isSuspended = false));
  }

  /** Plays a replay with the running game's files, or if `changed` only its inputs. */
  async playReplay(file: Opened, changed = false): Promise<void> {
    const name = baseName(file.path);
    try {
      if (!this.#seat.session) announce(`${name} needs its game. Open the two together.`);
      await this.#playInstead((loaded) => {
        const { steps, isComplete } = loaded.game.startPlayback(file.bytes, { name, changed });
        announce(`Playing ${name}${isComplete ? "" : ", which is cut off"}.`);
        return this.#session(loaded, Array<Turn>(steps).fill("replay"));
      });
    } catch (error) {
      const anyway = { label: "Play its inputs anyway", act: () => this.playReplay(file, true) };
      announce(messageOf(error), ...(changed ? [] : [anyway]));
    }
  }

  /** Searches the game that is playing, from its start. A route is played, and a map is drawn. */
  search(task: Task): void {
    const { session } = this.player;
    dismiss();
    if (session?.hero && session.game.nameOf(session.hero.entity) === "player") {
      this.#searcher.start(task, session.files.sources, (findings) => void this.#showFindings(findings, task));
    } else {
      announce('A search plays the entity with "name": "player". Give the hero that name.');
    }
  }

  backToOwnRun(): void {
    const seat = this.#seat;
    const { ownRun } = seat;
    seat.ownRun = undefined;
    dismiss();
    if (ownRun) this.#play(ownRun);
  }

  get #seat(): Seat {
    const seat = this.#seats.get(this.#project) ?? { asked: new Map(), restarts: false };
    this.#seats.set(this.#project, seat);
    return seat;
  }

  async #showFindings(findings: Solution | Reach, task: Task): Promise<void> {
    const { route } = findings;
    const playRoute = async (): Promise<void> => {
      await this.#playInstead((loaded) =>
        Object.assign(this.#session(loaded, route ? turnsOf(route) : []), { findings }),
      );
      announce(`${describe(findings)} This is the route.`);
    };
    if (route && task === "solve") {
      await playRoute();
    } else if (this.player.session) {
      this.player.session.findings = findings;
      announce(describe(findings), ...(route ? [{ label: "Play the route", act: playRoute }] : []));
    }
    this.player.showFindings();
  }

  /** Drops any load that is under way, and gives the test of whether the next has been dropped too. */
  #begin(): () => boolean {
    const own = ++this.#loads;
    clearTimeout(this.#timer);
    say("applied", "");
    say("empty", "Loading…");
    return () => own === this.#loads;
  }

  #clearNews(changed: string): void {
    dismiss();
    if (this.#searcher.cancel()) announce(`The search was stopped, since ${changed} has changed.`);
  }

  /** Plays a game that has just loaded, and says how. */
  #adopt(loaded: Loaded): string {
    const { game, ...files } = loaded;
    const seat = this.#seat;
    const before = this.player.session;
    const isSame = before?.game.fingerprint() === game.fingerprint();
    if (isSame && !seat.restarts) {
      for (const session of [before, seat.ownRun]) if (session) session.files = files;
      this.#options?.made?.show?.(files.sources.game.text);
      return "✓ applied";
    }
    if (isSame) dismiss();
    else this.#clearNews("the game");
    const goesOn = before && !seat.restarts && carryOver({ game: before.game, start: before.files.start }, loaded);
    // Whoever has gone back to a jump and tunes it sees the same input with the new values. A replay needs its own game.
    const session = this.#session(loaded, goesOn ? before.timeline.future.filter((turn) => turn !== "replay") : []);
    if (before && !seat.restarts) session.isPaused = before.isPaused;
    if (goesOn) session.chosen = before.chosen;
    if (isSame) session.findings = before.findings;
    seat.ownRun = undefined;
    this.#play(session, goesOn);
    return goesOn ? "✓ applied to the running game" : "✓ applied from the start";
  }

  /** Loads the last good game's files again, whatever the editor has. */
  async #startAgain(begin: (loaded: Loaded) => Session): Promise<void> {
    const seat = this.#seat;
    const before = seat.session;
    if (!before) return;
    const game = await loadGame(before.files.sources).finally(() => this.#recording);
    if (seat === this.#seat && before === seat.session) this.#play(begin({ ...before.files, game }));
  }

  /** The same, and the visitor's own run is kept to go back to. */
  #playInstead(begin: (loaded: Loaded) => Session): Promise<void> {
    const seat = this.#seat;
    return this.#startAgain((loaded) => {
      const session = begin(loaded);
      seat.ownRun ??= seat.session;
      return session;
    });
  }

  #session(loaded: Loaded, future: readonly Turn[] = []): Session {
    return new Session(loaded, demoOf(loaded.game, loaded.sources)?.rules ?? NO_RULES, future);
  }

  #play(session: Session | undefined, keepsView = false): void {
    if (session) this.#seat.session = session;
    this.player.play(session, keepsView);
    this.files.offer(exampleMods(session));
    byId("own-run", HTMLElement).hidden = !this.#seat.ownRun;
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
