// All that the entry points share, which the build makes one file of.

/** @internal */
export { inspectWith, loadWith, moduleUrl, pointToLoaders } from "./load.js";
/** @internal */
export { searchWith } from "./search.js";
