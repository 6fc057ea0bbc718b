import type { ExampleMod } from "../panels/files.js";
import type { Rules } from "../play/rules.js";
import { prepare } from "../project/patch.js";

/** A game that comes with the page. */
export interface Demo extends Prepared {
  /** What the address calls its tab. */
  readonly name: string;
  readonly title: string;
  /** The texts of its level files, by path. */
  readonly assets?: Readonly<Record<string, string>>;
  readonly rules: Rules;
  /** The entity that its rules need, if that is not `player`. */
  readonly subject?: string;
  /** Those that fit it alone. */
  readonly mods?: readonly ExampleMod[];
}

/** Its rules run in a game with its id and its columns, under whichever tab, and in no other. */
interface Prepared {
  readonly text: string;
  readonly id: string;
  readonly columns: readonly string[];
}

/** `columns` has the rest of each one's declaration, by name. The comment at an example's top is for the command line. */
export function prepared(example: string, name: string, columns: Readonly<Record<string, string>> = {}): Prepared {
  const id = `playground-${name}`;
  return { text: prepare(example.slice(example.search(/^{/m)), id, columns), id, columns: Object.keys(columns) };
}
