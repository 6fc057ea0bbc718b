// News for the visitor, over the picture. It stays until it is dismissed or other news comes.

import { button, byId, element, focusStage } from "../dom.js";

export interface Action {
  readonly label: string;
  readonly act: () => unknown;
}

export function announce(text: string, ...actions: Action[]): void {
  const choose = (act: () => unknown) => (): void => {
    focusStage();
    act();
  };
  const close = Object.assign(button("×", choose(dismiss)), { ariaLabel: "Dismiss" });
  const buttons = actions.map(({ label, act }) => button(label, choose(act)));
  byId("banner", HTMLElement).replaceChildren(element("span", text), ...buttons, close);
}

export function dismiss(): void {
  byId("banner", HTMLElement).replaceChildren();
}
