// Chooses the demo, and keeps the running game in step with the editor.

import { type Fault, LockstrideError } from "lockstride";

import type { Demo, Options, View } from "./demos/demo.js";
import { DEMOS } from "./demos/index.js";
import { byId, element, focusStage, messageOf, onClick, say } from "./dom.js";
import { Editor } from "./panels/editor.js";
import { Player } from "./player.js";
import { Session, type Texts } from "./session.js";

/** An edit applies once the typing has rested for so long. */
const REST_MS = 150;

const player = new Player();
const editor = new Editor(() => {
  clearTimeout(timer);
  say("applied", "");
  timer = setTimeout(() => void apply(false), REST_MS);
});
const drafts = new Map<Demo, Texts>();
const views = new Map<Demo, Promise<View> | View>();
let demo = DEMOS[0];
let options: Options | undefined;
let timer: number | undefined;
/** Counts the loads, so that one which a later has overtaken is dropped. */
let loads = 0;

/** A game with a fault leaves the last good one running. */
async function apply(restarts: boolean): Promise<void> {
  const own = ++loads;
  const chosen = demo;
  const texts = editor.texts;
  const isFresh = restarts || player.session?.demo !== chosen;
  clearTimeout(timer);
  drafts.set(chosen, texts);
  try {
    views.set(chosen, views.get(chosen) ?? chosen.createView());
    const view = await views.get(chosen);
    const session = await Session.load(chosen, texts, () => (isFresh ? undefined : player.session));
    if (own !== loads || !view) return;
    player.play(session, view, isFresh);
    options?.show(texts.game);
    editor.report(session.game.warnings, "warning");
    say("applied", "✓ applied");
  } catch (error) {
    if (own !== loads) return;
    editor.report(faultsOf(error), "error");
    say("applied", "not applied");
  }
}

function faultsOf(error: unknown): readonly Fault[] {
  if (error instanceof LockstrideError && error.faults.length > 0) return error.faults;
  return [{ file: null, line: null, column: null, path: "", message: messageOf(error) }];
}

function choose(): void {
  demo = DEMOS.find(({ id }) => location.hash === `#${id}`) ?? DEMOS[0];
  const link = (it: Demo): HTMLElement =>
    Object.assign(element("a", it.title), { href: `#${it.id}`, ariaCurrent: String(it === demo) });
  byId("demos", HTMLElement).replaceChildren(...DEMOS.map(link));
  const edit = (change: (text: string) => string): void => editor.write("game", change(editor.texts.game));
  options = demo.createOptions?.({ controls: player.controls, edit });
  byId("options", HTMLElement).replaceChildren(...(options?.elements ?? []));
  say("example", `Try a mod: ${demo.exampleMod.label}`);
  say("applied", "");
  editor.open(drafts.get(demo) ?? { game: demo.text, mod: "" });
  focusStage();
  void apply(true);
}

onClick("restart", () => {
  focusStage();
  void apply(true);
});
onClick("example", () => {
  editor.write("mod", demo.exampleMod.text);
  editor.show("mod");
  focusStage();
});
onClick("revert", () => editor.write(editor.shown, editor.shown === "game" ? demo.text : ""));
addEventListener("hashchange", choose);
choose();
