// Lets the build use what it shares with the package, which is TypeScript.

import { readFileSync } from "node:fs";

import ts from "typescript";

/** @param {string} name A file in ../src that imports no other. */
export function importSource(name) {
  const source = readFileSync(new URL(`../src/${name}`, import.meta.url), "utf8");
  return import(`data:text/javascript,${encodeURIComponent(ts.transpile(source, { target: "es2022" }))}`);
}
