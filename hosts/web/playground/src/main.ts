// The tabs of the projects, and the buttons that are not one panel's.

import { DEMOS } from "./demos/index.js";
import { byId, element, focusStage, messageOf, onClick, say, scrollToCurrent } from "./dom.js";
import { bring } from "./opening.js";
import { announce } from "./panels/banner.js";
import { offerFiles } from "./panels/download.js";
import { dropped, gather } from "./project/gather.js";
import type { Project } from "./project/project.js";
import { Shelf } from "./project/shelf.js";
import { Workbench } from "./workbench.js";

const shelf = new Shelf(DEMOS, {
  onChange(id) {
    if (id === bench.project.id) void show(addressed(), false);
    else showTabs();
  },
  onFailure(error) {
    say("unkept", `This browser is not keeping your files, so download them. (${messageOf(error)})`);
  },
});
await shelf.restore();
const bench = new Workbench(addressed(), (project) => shelf.keep(project, "texts"));

function addressed(): Project {
  const { projects } = shelf;
  return projects.find(({ id }) => location.hash === `#${id}`) ?? (projects[0] as Project);
}

function showTabs(): void {
  const link = (it: Project): HTMLElement =>
    Object.assign(element("a", it.title), { href: `#${it.id}`, ariaCurrent: String(it === bench.project) });
  const tabs = byId("demos", HTMLElement);
  tabs.replaceChildren(...shelf.projects.map(link));
  scrollToCurrent(tabs);
  say("remove", shelf.demoOf(bench.project) ? "Reset" : "Remove");
}

async function show(project: Project, takesFocus = true): Promise<void> {
  if (addressed() !== project) history.pushState(null, "", `#${project.id}`);
  await shelf.readAssets(project);
  if (addressed() !== project) return;
  const opening = bench.open(project);
  showTabs();
  if (takesFocus) focusStage();
  await opening;
}

function open(sources: readonly (File | FileSystemEntry)[]): void {
  gather(sources)
    .then((files) => bring(files, { shelf, bench, show }))
    .catch((error: unknown) => announce(`Nothing was opened: ${messageOf(error)}`));
}

const picker = byId("picker", HTMLInputElement);
onClick("open", () => picker.click());
picker.addEventListener("change", () => {
  open([...(picker.files ?? [])]);
  // So that the same file can be chosen again.
  picker.value = "";
});
for (const type of ["dragover", "dragleave", "drop"] as const) {
  // Before the editor, which would paste the file into its text.
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop" && !bench.player.isSuspended) open(dropped(event.dataTransfer));
  };
  addEventListener(type, onDrag, { capture: true });
}

onClick("save", () => offerFiles(bench.project, bench.asked));
onClick("export", () => bench.exportReplay());
onClick("own-run", () => bench.backToOwnRun());
onClick("remove", () => {
  const { project } = bench;
  const what = shelf.demoOf(project) ? "your edits and mods of" : "all the files of";
  if (!confirm(`Remove ${what} ${project.title} from this browser?`)) return;
  shelf.keep(project, "removal");
  void show(addressed());
});
onClick("restart", () => void bench.apply(true));
for (const task of ["solve", "reach"] as const) {
  onClick(task, () => {
    bench.search(task);
    focusStage();
  });
}
byId("download", HTMLDialogElement).addEventListener("close", focusStage);
addEventListener("hashchange", () => void show(addressed()));
void show(addressed());
