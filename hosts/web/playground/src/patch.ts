// Changes to the text of a game file that keep its comments and its layout.

import { findNodeAtLocation, getNodeValue, type JSONPath, type Node, parseTree } from "jsonc-parser";

function find(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

export function valueAt(text: string, path: JSONPath): unknown {
  const node = find(text, path);
  return node && getNodeValue(node);
}

/** Leaves a text that has no such value as it is. */
export function replace(text: string, path: JSONPath, json: string): string {
  const node = find(text, path);
  return node ? text.slice(0, node.offset) + json + text.slice(node.offset + node.length) : text;
}

/** Puts lines before an item or a member, at its indentation. */
export function insertBefore(text: string, path: JSONPath, ...lines: string[]): string {
  const node = find(text, path);
  if (!node) throw new Error(`the example has no ${path.join(".")}`);
  const start = (node.parent?.type === "property" ? node.parent : node).offset;
  const indent = /^ */.exec(text.slice(text.lastIndexOf("\n", start) + 1))?.[0] ?? "";
  return text.slice(0, start) + lines.map((line) => `${line}\n${indent}`).join("") + text.slice(start);
}

/** Gives an example an id, with which its state outlives edits of its level, and columns for the demo's own state. */
export function prepare(text: string, id: string, kind: string, columns: Record<string, string> = {}): string {
  const named = insertBefore(text, ["kits"], `"id": "${id}",`);
  const lines = Object.entries(columns).map(([name, rest]) => `  { "name": "${name}", "kind": "${kind}", ${rest} },`);
  return lines.length === 0 ? named : insertBefore(named, ["entities"], '"schema": { "columns": [', ...lines, "] },");
}
