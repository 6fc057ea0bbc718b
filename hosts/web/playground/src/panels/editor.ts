import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { json } from "@codemirror/legacy-modes/mode/javascript";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Fault } from "lockstride";

import { button, byId, element, focusStage } from "../dom.js";
import type { TextFile } from "../project/project.js";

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

/** Edits one file at a time, with its faults shown in place. Each file keeps its undo for as long as the page is open. */
export class Editor {
  shown: TextFile | undefined;
  readonly #view = new EditorView({ parent: byId("editor", HTMLElement) });
  /** Of those that are not shown. */
  readonly #states = new WeakMap<TextFile, EditorState>();
  readonly #scrolls = new WeakMap<TextFile, ReturnType<EditorView["scrollSnapshot"]>>();
  readonly #onEdit: () => void;

  /** `onEdit` is called when the visitor has typed, and the file has its new text. */
  constructor(onEdit: () => void) {
    this.#onEdit = onEdit;
  }

  show(file: TextFile): void {
    if (file !== this.shown) {
      const state = this.#stateOf(file);
      if (this.shown) {
        this.#states.set(this.shown, this.#view.state);
        this.#scrolls.set(this.shown, this.#view.scrollSnapshot());
      }
      this.shown = file;
      this.#view.setState(state);
      this.#view.dispatch({ effects: this.#scrolls.get(file) ?? [] });
    }
    // Another tab of the browser may have changed it.
    if (!this.#view.state.doc.eq(this.#view.state.toText(file.text))) this.write(file, file.text);
  }

  /** It can be undone as if it were typed. */
  write(file: TextFile, text: string): void {
    const state = this.#stateOf(file);
    const changes = difference(state.doc.toString(), state.toText(text).toString());
    if (file !== this.shown) this.#states.set(file, state);
    file.text = text;
    this.#update(file, { changes, annotations: isolateHistory.of("full") });
  }

  /** `show` brings up a file whose fault is clicked. */
  report(files: TextFile[], faults: readonly Fault[], severity: Severity, show: (file: TextFile) => void): void {
    for (const file of files) {
      const state = this.#stateOf(file);
      const own = faults.filter((fault) => fault.file === file.name);
      const marks = own.map((fault) => ({ ...spanOf(state.doc, fault), severity, message: fault.message }));
      this.#update(file, setDiagnostics(state, marks));
    }
    const item = (fault: Fault): HTMLElement => {
      const place = [fault.file, fault.line, fault.column].filter((part) => part !== null).join(":");
      const text = [place, fault.path, fault.message].filter(Boolean).join(": ");
      const goTo = (): void => {
        const file = files.find(({ name }) => name === fault.file);
        if (!file) return;
        show(file);
        const { from, to } = spanOf(this.#view.state.doc, fault);
        this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
        this.#view.focus();
      };
      return element("li", Object.assign(button(text, goTo), { className: severity }));
    };
    byId("faults", HTMLElement).replaceChildren(...faults.map(item));
  }

  #stateOf(file: TextFile): EditorState {
    if (file === this.shown) return this.#view.state;
    return this.#states.get(file) ?? EditorState.create({ doc: file.text, extensions: this.#extensions(file) });
  }

  #update(file: TextFile, change: TransactionSpec): void {
    if (file === this.shown) this.#view.dispatch(change);
    else this.#states.set(file, this.#stateOf(file).update(change).state);
  }

  #extensions(file: TextFile): Extension {
    const leave = (): boolean => {
      focusStage();
      return true;
    };
    return [
      [lintGutter(), lineNumbers(), history(), LOOK],
      placeholder("Type or paste here. It applies at once."),
      keymap.of([{ key: "Escape", run: leave }, ...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": file.name }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || state.doc.eq(state.toText(file.text))) return;
        file.text = state.doc.toString();
        this.#onEdit();
      }),
    ];
  }
}

type Severity = Diagnostic["severity"];

/** The one stretch in which two texts differ, so that the cursor and the scrolling stay where they are. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
  const most = Math.min(old.length, text.length);
  let start = 0;
  let end = 0;
  while (start < most && old[start] === text[start]) start++;
  while (end < most - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** The token at a fault's place. Its column counts code points, and the editor counts UTF-16 units. */
function spanOf(doc: Text, fault: Fault): { from: number; to: number } {
  const line = doc.line(Math.min(fault.line ?? 1, doc.lines));
  const before = Array.from(line.text).slice(0, (fault.column ?? 1) - 1);
  const start = before.join("").length;
  const token = /^("[^"]*"|[\w.+-]+|.)/u.exec(line.text.slice(start))?.[0] ?? "";
  return { from: line.from + start, to: line.from + start + token.length };
}
