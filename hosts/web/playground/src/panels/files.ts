import type { Fault } from "lockstride";

import { button, byId, focusStage, onClick, scrollToCurrent } from "../dom.js";
import { addMod, isBlank, type Mod, type Project, type Text, type TextFile } from "../project/project.js";
import { Editor } from "./editor.js";

export interface ExampleMod extends Text {
  readonly label: string;
}

/** An edit by a button applies at once, and one that is typed when the typing rests. */
export type Edit = "typed" | "clicked" | "reverted";

/** A project's game file and mods: their tabs, their editor, and the buttons that change them. */
export class FilesPanel {
  readonly #editor: Editor;
  readonly #onEdit: (edit: Edit) => void;
  readonly #examples = byId("example", HTMLSelectElement);
  readonly #isOn = byId("mod-on", HTMLInputElement);
  /** The file that each was last on. */
  readonly #places = new WeakMap<Project, TextFile>();
  #project: Project | undefined;
  #offered: readonly ExampleMod[] = [];

  constructor(onEdit: (edit: Edit) => void) {
    this.#onEdit = onEdit;
    this.#editor = new Editor(() => onEdit("typed"));
    onClick("revert", () => this.#revert());
    onClick("new-mod", () => this.#change((project) => addMod(project, { name: "mod.json", text: "" })));
    onClick("mod-earlier", () => this.#changeMod(moveEarlier));
    onClick("mod-remove", () => this.#changeMod(remove));
    this.#isOn.addEventListener("change", () => {
      this.#changeMod((_, mod) => Object.assign(mod, { isOn: this.#isOn.checked }));
    });
    this.#examples.addEventListener("change", () => {
      const example = this.#offered[this.#examples.selectedIndex - 1];
      this.#examples.selectedIndex = 0;
      if (example) this.#change((project) => tryOut(project, example));
      focusStage();
    });
  }

  /** Call it again when the project's files have changed. */
  open(project: Project, wanted = this.#places.get(project)): void {
    const files = [project.game, ...project.mods];
    const shown = wanted && files.includes(wanted) ? wanted : project.game;
    const mod = project.mods.find((it) => it === shown);
    this.#project = project;
    this.#places.set(project, shown);
    this.#editor.show(shown);
    const tab = (file: TextFile | Mod): HTMLElement =>
      Object.assign(
        button(file.name, () => this.open(project, file)),
        { className: "isOn" in file && !file.isOn ? "tab off" : "tab", ariaCurrent: String(file === shown) },
      );
    byId("tabs", HTMLElement).replaceChildren(...files.map(tab));
    scrollToCurrent(byId("tabs", HTMLElement));
    byId("mod-tools", HTMLElement).hidden = !mod;
    byId("mod-earlier", HTMLButtonElement).disabled = mod === project.mods[0];
    this.#isOn.checked = mod?.isOn ?? false;
  }

  offer(examples: readonly ExampleMod[]): void {
    if (examples === this.#offered) return;
    this.#offered = examples;
    this.#examples.replaceChildren(new Option("Try a mod…"), ...examples.map(({ label }) => new Option(label)));
    this.#examples.hidden = examples.length === 0;
  }

  write(file: TextFile, text: string): void {
    this.#editor.write(file, text);
  }

  report(faults: readonly Fault[], severity: "error" | "warning"): void {
    const project = this.#project;
    if (project) this.#editor.report([project.game, ...project.mods], faults, severity, (it) => this.open(project, it));
  }

  #revert(): void {
    const file = this.#editor.shown;
    if (!file) return;
    this.#editor.write(file, file.original);
    this.#onEdit(file === this.#project?.game ? "reverted" : "clicked");
  }

  /** `change` gives the file to show. */
  #change(change: (project: Project) => TextFile): void {
    if (!this.#project) return;
    this.open(this.#project, change(this.#project));
    this.#onEdit("clicked");
  }

  #changeMod(change: (project: Project, mod: Mod) => TextFile): void {
    const mod = this.#project?.mods.find((it) => it === this.#editor.shown);
    if (mod) this.#change((project) => change(project, mod));
  }
}

/** An example goes beside the visitor's own mods. One that is there already is switched on, with any edits that it has. */
function tryOut(project: Project, example: ExampleMod): Mod {
  const there = project.mods.find(({ original }) => original === example.text);
  return there ? Object.assign(there, { isOn: true }) : addMod(project, example);
}

function moveEarlier({ mods }: Project, mod: Mod): Mod {
  const index = mods.indexOf(mod);
  mods.splice(Math.max(index - 1, 0), 0, ...mods.splice(index, 1));
  return mod;
}

function remove(project: Project, mod: Mod): TextFile {
  const isEdited = !isBlank(mod) && mod.text !== mod.original;
  if (isEdited && !confirm(`Remove ${mod.name}, with your edits of it?`)) return mod;
  project.mods = project.mods.filter((other) => other !== mod);
  return project.game;
}
