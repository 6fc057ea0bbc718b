import type { Session } from "../play/session.js";
import { entriesOf, markers } from "../read.js";

/** A zone where it lies, with two numbers or three in each place. */
export interface Zone {
  readonly id: string;
  readonly center: readonly number[];
  /** A sphere has its diameter on each side. */
  readonly size: readonly number[];
  readonly isRound: boolean;
  readonly colour: string;
  /** Any other is only outlined. */
  readonly isFilled: boolean;
}

interface Entry {
  readonly id: string;
  readonly shape?: string;
  readonly center?: number[];
  readonly size?: number[];
  readonly radius?: number;
  readonly marker?: string;
  readonly tags?: string[];
}

const MOST_DRAWN = 2000;
export const WEIGHTLESS = "#9a5cff";
/** By a tag or an id. */
const COLOURS = new Map(
  Object.entries({
    water: "#1592e6",
    space: WEIGHTLESS,
    unclimbable: "#bdf3ff",
    goal: "#2bd67b",
    hazard: "#ff4d62",
    ladder: "#e8b84a",
  }),
);

export function zonesOf({ game }: Session): Zone[] {
  const all = markers(game);
  const zones = entriesOf<Entry>(game, "zones").flatMap((entry) => {
    const { id, shape = "box", center = [], size, radius = 0, marker, tags = [] } = entry;
    const colour = [...tags, id].map((name) => COLOURS.get(name)).find(Boolean);
    const isRound = shape !== "box";
    const zoneAt = (middle: readonly number[], sides: readonly number[]): Zone => ({
      id,
      center: middle,
      size: isRound ? middle.map(() => 2 * radius) : (size ?? sides),
      isRound,
      colour: colour ?? "#ffffff",
      isFilled: colour !== undefined,
    });
    if (marker === undefined) return [zoneAt(center, [])];
    const places = all.filter((it) => [it.name, it.class].includes(marker));
    return places.map((it) =>
      zoneAt(
        it.position.map((least, axis) => least + (it.size[axis] ?? 0) / 2),
        it.size,
      ),
    );
  });
  return zones.slice(0, MOST_DRAWN);
}
