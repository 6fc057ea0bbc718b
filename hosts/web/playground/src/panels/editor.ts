import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fault } from "lockstride";

import { byId, element, focusStage, onClick } from "../dom.js";
import { FILE_NAMES, type Texts } from "../session.js";

export type File = keyof Texts;
const FILES: readonly File[] = ["game", "mod"];

const LOOK = [
  StreamLanguage.define({ ...json, tokenTable: { property: tags.propertyName } }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.string, color: "#8fe0b0" },
      { tag: tags.propertyName, color: "#9fb4f0" },
      { tag: [tags.number, tags.atom], color: "#ffc67a" },
      { tag: tags.comment, color: "#7c87a8" },
    ]),
  ),
  EditorView.theme(
    {
      "&.cm-focused": { outline: "none" },
      ".cm-scroller": { font: "inherit" },
      ".cm-gutters": { background: "var(--panel)", color: "#5d6890" },
    },
    { dark: true },
  ),
];

/** The game file and the mod, with their faults shown in place. */
export class Editor {
  shown: File = "game";
  readonly #views = {
    game: new EditorView({ parent: byId("edit-game", HTMLElement) }),
    mod: new EditorView({ parent: byId("edit-mod", HTMLElement) }),
  };

  constructor(readonly onEdit: () => void) {
    for (const file of FILES) {
      onClick(`show-${file}`, () => this.show(file));
    }
  }

  get texts(): Texts {
    return { game: this.#views.game.state.doc.toString(), mod: this.#views.mod.state.doc.toString() };
  }

  /** Starts afresh, with nothing to undo. */
  open(texts: Texts): void {
    for (const file of FILES) {
      this.#views[file].setState(EditorState.create({ doc: texts[file], extensions: this.#extensions(file) }));
    }
    this.show("game");
  }

  /** As if it were typed. */
  write(file: File, text: string): void {
    const view = this.#views[file];
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
  }

  show(shown: File): void {
    this.shown = shown;
    for (const file of FILES) {
      byId(`edit-${file}`, HTMLElement).hidden = file !== shown;
      byId(`show-${file}`, HTMLElement).ariaCurrent = String(file === shown);
    }
  }

  report(faults: readonly Fault[], severity: Diagnostic["severity"]): void {
    for (const file of FILES) {
      const view = this.#views[file];
      const own = faults.filter((fault) => fileOf(fault) === file);
      const marks = own.map((fault) => ({ ...spanOf(view.state.doc, fault), severity, message: fault.message }));
      view.dispatch(setDiagnostics(view.state, marks));
    }
    byId("faults", HTMLElement).replaceChildren(...faults.map((fault) => this.#item(fault, severity)));
  }

  #item(fault: Fault, severity: string): HTMLElement {
    const place = [fault.file, fault.line, fault.column].filter((part) => part !== null).join(":");
    const button = element("button", [place, fault.path, fault.message].filter(Boolean).join(": "));
    button.className = severity;
    button.addEventListener("click", () => {
      const view = this.#views[fileOf(fault)];
      const { from, to } = spanOf(view.state.doc, fault);
      this.show(fileOf(fault));
      view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
      view.focus();
    });
    return element("li", button);
  }

  #extensions(file: File): Extension {
    const leave = (): boolean => {
      focusStage();
      return true;
    };
    return [
      [lintGutter(), lineNumbers(), history(), LOOK],
      placeholder(file === "mod" ? "Paste a mod here. It applies at once." : ""),
      keymap.of([{ key: "Escape", run: leave }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": FILE_NAMES[file] }),
      EditorView.updateListener.of(({ docChanged }) => {
        if (docChanged) this.onEdit();
      }),
    ];
  }
}

function fileOf(fault: Fault): File {
  return fault.file === FILE_NAMES.mod ? "mod" : "game";
}

/** The token at a fault's place. Its column counts code points, and the editor counts UTF-16 units. */
function spanOf(doc: Text, fault: Fault): { from: number; to: number } {
  const line = doc.line(Math.min(fault.line ?? 1, doc.lines));
  const before = Array.from(line.text).slice(0, (fault.column ?? 1) - 1);
  const start = before.join("").length;
  const token = /^("[^"]*"|[\w.+-]+|.)/u.exec(line.text.slice(start))?.[0] ?? "";
  return { from: line.from + start, to: line.from + start + token.length };
}
