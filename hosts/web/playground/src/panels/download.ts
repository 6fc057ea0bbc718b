// The dialog that gives a game's files and its replay to the visitor.

import { zipSync } from "fflate";

import { byId, element, messageOf, say } from "../dom.js";
import type { Session } from "../play/session.js";
import { bundle, REPLAY } from "../project/bundle.js";
import { baseName } from "../project/paths.js";
import { type Asked, isBlank, type Project, sourcesOf } from "../project/project.js";

const SLICE_MS = 50;
/** The zip has any more. */
const MOST_LINKS = 12;

/** Offers a project's files as they are in the editor, faults and all. */
export function offerFiles(project: Project, asked: Asked): void {
  const off = project.mods.filter((mod) => !mod.isOn && !isBlank(mod));
  open("Files", "Open or drop them here again, or the zip, to go on with them.");
  showLinks(project.title, bundle(sourcesOf(project), asked, off).files);
}

/** Offers the run so far, with the very files that it was played with. Nothing else may use the game meanwhile. */
export async function offerReplay(title: string, session: Session): Promise<void> {
  const { game, timeline } = session;
  const { files, command } = bundle({ ...session.files.sources, assets: new Map() }, session.files.asked);
  const summary = `From tick ${timeline.first} to tick ${game.tick()}, which has the hash ${game.hash()}.`;
  const dialog = open("Replay", "Playing the run again, to record it…");
  const progress = byId("recording", HTMLProgressElement);
  try {
    progress.hidden = false;
    const replay = await record(session, (part) => {
      progress.value = part;
      return dialog.open;
    });
    if (!replay) return;
    say("download-summary", summary);
    say("replay-command", command);
    showLinks(title, files.set(REPLAY, replay));
    byId("replay-help", HTMLElement).hidden = false;
  } catch (error) {
    say("download-summary", `It cannot be recorded: ${messageOf(error)}`);
  } finally {
    progress.hidden = true;
  }
}

/** From the first tick to the present one, for as long as `goesOn` says so. */
async function record({ game, timeline }: Session, goesOn: (part: number) => boolean): Promise<Uint8Array | undefined> {
  const { first, now } = timeline;
  timeline.seek(first);
  game.startRecording();
  while (goesOn((timeline.now - first) / Math.max(now - first, 1))) {
    await new Promise((resume) => setTimeout(resume));
    if (timeline.playTo(now, performance.now() + SLICE_MS)) return game.stopRecording();
  }
  game.stopRecording();
  timeline.seek(now);
  return undefined;
}

function open(title: string, summary: string): HTMLDialogElement {
  const dialog = byId("download", HTMLDialogElement);
  dialog.querySelectorAll("a").forEach((old) => URL.revokeObjectURL(old.href));
  byId("download-files", HTMLElement).replaceChildren();
  byId("replay-help", HTMLElement).hidden = true;
  say("download-title", title);
  say("download-summary", summary);
  dialog.showModal();
  return dialog;
}

function showLinks(title: string, files: ReadonlyMap<string, Uint8Array>): void {
  const link = ([path, bytes]: [string, Uint8Array]): HTMLElement => {
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    return Object.assign(element("a", `↓ ${baseName(path)}`), { download: baseName(path), href });
  };
  // Stored as they are, since a large level would take seconds to compress.
  const zip = link([`${title.replace(/[^\p{L}\p{N}]+/gu, "-")}.zip`, zipSync(Object.fromEntries(files), { level: 0 })]);
  const singles = [...files].filter(([path], index) => index < MOST_LINKS || path === REPLAY).map(link);
  byId("download-files", HTMLElement).replaceChildren(Object.assign(zip, { id: "zip" }), ...singles);
}
