import { byId, element, say } from "../dom.js";
import type { Line } from "../play/event-log.js";
import type { Session } from "../play/session.js";

/** The stream of events, newest first, up to the tick that the timeline is at. */
export class EventList {
  #shown: readonly Line[] = [];

  show({ log, timeline, chosen }: Session): void {
    log.follow(chosen);
    const { lines, unknown } = log.past(timeline.first, timeline.now, (tick) => timeline.revisit(tick));
    const whose = log.isCrowd ? [`of ${log.nameOf(chosen) || "nobody"}`] : [];
    const since = unknown ? [`since tick ${unknown + 1}`] : [];
    const none = lines.length === 0 ? ["none"] : [];
    say("event-scope", [...none, ...whose, ...since].join(" "));
    this.#fill(lines);
  }

  clear(): void {
    say("event-scope", "");
    this.#fill([]);
  }

  #fill(lines: readonly Line[]): void {
    if (lines.length === this.#shown.length && lines.every((line, index) => line === this.#shown[index])) return;
    this.#shown = lines;
    byId("events", HTMLElement).replaceChildren(...lines.map(row));
  }
}

function row({ seq, tick, topic, who, payload }: Line): HTMLElement {
  const short = (_: string, value: unknown): unknown => (typeof value === "number" ? Number(value.toFixed(2)) : value);
  const fields = Object.entries(payload).filter(([key]) => key !== "entity");
  const text = fields.map(([key, value]) => `${key}: ${JSON.stringify(value, short)}`).join(", ");
  return element("tr", ...[String(seq ?? "page"), String(tick), topic, who, text].map((cell) => element("td", cell)));
}
