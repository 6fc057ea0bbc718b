// Which key and which gamepad button each action has.

/** The buttons of the standard gamepad, in order. */
// prettier-ignore
export const PAD = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT", "Back", "Start", "LS", "RS", "↑", "↓", "←", "→"] as const;
export type PadButton = (typeof PAD)[number];

export interface Binding {
  /** A button of the game, or one of the page's own. */
  readonly action: string;
  /** A `KeyboardEvent.code`, without any `Left` or `Right` of a modifier. */
  readonly key: string;
  readonly pad?: PadButton | undefined;
  readonly label: string;
}

export const RESPAWN: Binding = { action: "start over", key: "Backspace", pad: "Back", label: "respawn" };

const USUAL: readonly Binding[] = [
  { action: "jump", key: "Space", pad: "A", label: "jump" },
  { action: "sprint", key: "Shift", pad: "LT", label: "sprint" },
  { action: "crouch", key: "KeyC", pad: "B", label: "crouch" },
  { action: "dash", key: "KeyQ", pad: "X", label: "dash" },
  { action: "grapple", key: "KeyE", pad: "RT", label: "grapple" },
  { action: "reel", key: "KeyR", pad: "RB", label: "reel in" },
  { action: "fly", key: "KeyF", pad: "Y", label: "fly" },
];
const SPARE_KEYS = [
  ...Array.from("1234567890", (digit) => `Digit${digit}`),
  ...Array.from("GHJKLZXBNMTYUIOQERFC", (letter) => `Key${letter}`),
];
const SPARE_PADS: readonly PadButton[] = ["LB", "Y", "X", "RB", "RT", "LT", "B", "LS"];

/** After those that are taken, the usual one for each of a body's buttons, or else the next that is free. */
export function bind(taken: readonly Binding[], buttons: readonly string[]): Binding[] {
  const bound = [...taken];
  const isFree = (code: string | undefined): boolean => !bound.some(({ key, pad }) => key === code || pad === code);
  const isBound = (action: string): boolean => bound.some((it) => it.action === action);
  for (const usual of USUAL) {
    const fits = buttons.includes(usual.action) && !isBound(usual.action);
    if (fits && isFree(usual.key) && isFree(usual.pad)) bound.push(usual);
  }
  for (const action of buttons.filter((button) => !isBound(button))) {
    const key = SPARE_KEYS.find(isFree);
    if (key) bound.push({ action, key, pad: SPARE_PADS.find(isFree), label: action });
  }
  return [...bound.slice(taken.length), ...taken];
}
