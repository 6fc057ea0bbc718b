import { byId, element, say } from "../dom.js";
import { FILE_NAMES, hasMod, type Session } from "../session.js";

const REPLAY = "run.replay";

/** Offers the run so far, with the very files that it was played with. */
export function offerReplay({ timeline, game, texts }: Session): void {
  const files: [string, BlobPart][] = [[FILE_NAMES.game, texts.game]];
  if (hasMod(texts)) files.push([FILE_NAMES.mod, texts.mod]);
  files.push([REPLAY, timeline.record()]);

  const list = byId("replay-files", HTMLElement);
  list.querySelectorAll("a").forEach((old) => URL.revokeObjectURL(old.href));
  const link = ([download, bytes]: [string, BlobPart]): HTMLElement =>
    Object.assign(element("a", `↓ ${download}`), { download, href: URL.createObjectURL(new Blob([bytes])) });
  list.replaceChildren(...files.map(link));
  say("replay-summary", `From tick ${timeline.first} to tick ${game.tick()}, which has the hash ${game.hash()}.`);
  const mod = hasMod(texts) ? ` --mod ${FILE_NAMES.mod}` : "";
  say("replay-command", `lockstride replay ${FILE_NAMES.game} ${REPLAY}${mod}`);
  byId("replay", HTMLDialogElement).showModal();
}
