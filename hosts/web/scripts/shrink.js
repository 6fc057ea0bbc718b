// Makes a WebAssembly module smaller to download.

import binaryen from "binaryen";

const FEATURES = "Atomics BulkMemory BulkMemoryOpt MutableGlobals NontrappingFPToInt ReferenceTypes SignExt SIMD128";
const CODE_SECTION = 10;
/** The bytes in a run that two functions must share to count as alike. */
const RUN = 7;
/** A run in more functions than this says nothing about any of them. */
const COMMON = 100;
/** About half of what gzip looks back over. */
const WINDOW = 16_000;

/** Panics that have no message of ours. Passing them their numbers and their place takes 2% of the module. */
const CHECKS =
  /4core.*(panic_bounds_check|slice_index_fail|slice_error_fail|6option13unwrap_failed|panic_const_|len_mismatch_fail)/;

export function shrink(bytes) {
  const optimised = transform(bytes, (module) => {
    mergeChecks(module);
    binaryen.setOptimizeLevel(2);
    binaryen.setShrinkLevel(2);
    // Rust puts the stack first, so its far end is all that lies there.
    binaryen.setLowMemoryUnused(true);
    module.optimize();
    module.runPasses(["flatten", "rereloop"]);
    module.optimize();
    module.optimize();
    module.runPasses(["strip-debug", "strip-producers", "strip-target-features"]);
  });
  // Binaryen orders functions only by name, so each is named after its place.
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(optimised)).filter((it) => it.kind === "function");
  const names = nameSection(placesByLikeness(functionBodies(optimised)), imported.length);
  return transform(Buffer.concat([optimised, names]), (module) => module.runPasses(["reorder-functions-by-name"]));
}

function mergeChecks(module) {
  const { value: failCheck } = binaryen.getExportInfo(module.getExport("fail_check"));
  module.removeExport("fail_check");
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const found = module.getFunctionByIndex(index);
    if (!CHECKS.test(binaryen.Function.getName(found))) continue;
    binaryen.Function.setBody(
      found,
      module.block(null, [module.call(failCheck, [], binaryen.none), module.unreachable()], binaryen.auto),
    );
  }
}

function transform(bytes, change) {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES.split(" ").reduce((all, name) => all | binaryen.Features[name], 0));
  change(module);
  const changed = Buffer.from(module.emitBinary());
  module.dispose();
  return changed;
}

/** Each function's place, such that it follows those that it is most like. Generic code then compresses far better. */
function placesByLikeness(bodies) {
  const runs = bodies.map((body) => new Set(Array.from(body, (_, at) => body.toString("latin1", at, at + RUN))));
  const sharers = new Map();
  runs.forEach((own, index) => {
    for (const run of own) (sharers.get(run) ?? sharers.set(run, []).get(run)).push(index);
  });

  const [inWindow, shared] = [new Map(), bodies.map(() => 0)];
  const slide = (index, change) => {
    for (const run of runs[index]) {
      const count = (inWindow.get(run) ?? 0) + change;
      inWindow.set(run, count);
      if (count !== Math.max(change, 0) || sharers.get(run).length > COMMON) continue;
      for (const other of sharers.get(run)) shared[other] += change;
    }
    return change * bodies[index].length;
  };
  const likeness = (index) => shared[index] / (runs[index].size + 30);

  const [left, window, places] = [new Set(bodies.keys()), [], []];
  for (let place = 0, bytes = 0; place < bodies.length; place++) {
    const next = [...left].reduce((best, index) => (likeness(index) > likeness(best) ? index : best));
    left.delete(next);
    window.push(next);
    places[next] = place;
    bytes += slide(next, 1);
    while (bytes > WINDOW && window.length > 1) bytes += slide(window.shift(), -1);
  }
  return places;
}

function functionBodies(bytes) {
  let at = 8;
  const number = (shift = 0) =>
    bytes[at] < 128 ? bytes[at++] << shift : ((bytes[at++] - 128) << shift) + number(shift + 7);
  const chunk = (size = number()) => bytes.subarray(at, (at += size));
  while (bytes[at++] !== CODE_SECTION) chunk();
  number();
  return Array.from({ length: number() }, () => chunk());
}

function nameSection(places, firstIndex) {
  const number = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...number(value >> 7)]);
  const sized = (bytes) => [...number(bytes.length), ...bytes];
  const text = (name) => sized(Buffer.from(name));
  const names = places.flatMap((place, index) => [...number(firstIndex + index), ...text(`${1e6 + place}`)]);
  return Buffer.from([0, ...sized([...text("name"), 1, ...sized([...number(places.length), ...names])])]);
}
