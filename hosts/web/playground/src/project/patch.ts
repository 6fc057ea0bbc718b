// Looks into the text of a game file, and changes to it that keep its comments and its layout.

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

/** Gives an example the id by which its demo's rules know it, and the columns that they keep their state in. */
export function prepare(text: string, id: string, columns: Readonly<Record<string, string>> = {}): string {
  const named = insertBefore(text, ["kits"], `"id": "${id}",`);
  const lines = Object.entries(columns).map(([name, rest]) => `  { "name": "${name}", ${rest} },`);
  return lines.length === 0 ? named : insertBefore(named, ["entities"], '"schema": { "columns": [', ...lines, "] },");
}

/** The settings that a game file gives one of its kits. */
export function kitConfig(text: string, id: string): unknown {
  const kits = (valueAt(text, ["kits"]) ?? []) as { id: string; config?: unknown }[];
  return kits.find((kit) => kit.id === id)?.config;
}
