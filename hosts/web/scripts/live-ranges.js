// The analysis of a register allocator: which values a function keeps in its locals, and which of them are live at once.

import { OP } from "./wasm-binary.js";

/**
 * The sets of a local and the gets that they reach. They may move together to any local of their type that no conflicting
 * range is in.
 *
 * @typedef {object} LiveRange
 * @property {number} local
 * @property {import("./wasm-binary.js").Instruction[]} accesses In the order of the code.
 * @property {Set<LiveRange>} conflicts
 * @property {boolean} liveOnEntry It is an argument, or relies on the zero that other locals start with.
 */

/**
 * @param {import("./wasm-binary.js").Func} func
 * @returns {LiveRange[]} In the order of their first access.
 */
export function liveRanges({ code }) {
  const blocks = basicBlocks(code);
  const parts = new Map(blocks.flatMap(rangesWithin));
  blocks.forEach(joinWithPredecessors);

  const rangeOf = (access) => whole(parts.get(access));
  const accesses = code.filter((instruction) => parts.has(instruction));
  for (const access of accesses) rangeOf(access).accesses.push(access);
  for (const block of blocks) findConflicts(block, rangeOf);
  for (const range of blocks[0].liveIn.values()) whole(range).liveOnEntry = true;
  return [...new Set(accesses.map(rangeOf))];
}

/** The control-flow graph. Its first block is the entry, which no branch leads to. */
function basicBlocks(code) {
  const blocks = [];
  const newBlock = () => {
    blocks.push({ accesses: [], predecessors: [], successors: [], liveIn: new Map(), lastSet: new Map() });
    return blocks.at(-1);
  };
  const link = (from, to) => {
    from.successors.push(to);
    to.predecessors.push(from);
    return to;
  };

  let current = newBlock();
  // Of each open construct: where a branch to it lands, and the test of an `if` that has had no `else`.
  const open = [{ target: newBlock() }];
  for (const instruction of code) {
    if (instruction.local !== undefined) current.accesses.push(instruction);
    for (const label of instruction.labels ?? []) link(current, open.at(-1 - label).target);
    switch (instruction.opcode) {
      case OP.block:
        open.push({ target: newBlock() });
        break;
      case OP.loop:
        current = link(current, newBlock());
        open.push({ target: current, isLoop: true });
        break;
      case OP.if:
        open.push({ target: newBlock(), test: current });
        current = link(current, newBlock());
        break;
      case OP.else: {
        const { target, test } = open.pop();
        open.push({ target });
        link(current, target);
        current = link(test, newBlock());
        break;
      }
      case OP.end: {
        const { target, test, isLoop } = open.pop();
        if (test) link(test, target);
        if (!isLoop) current = link(current, target);
        break;
      }
      case OP.brIf:
        current = link(current, newBlock());
        break;
      case OP.br:
      case OP.brTable:
      case OP.return:
      case OP.unreachable:
        current = newBlock();
    }
  }
  return blocks;
}

/** Pairs each access with a range that ends at the block's edges. */
function rangesWithin({ accesses, liveIn, lastSet }) {
  return accesses.map((access) => {
    const { local, opcode } = access;
    const newRange = () => ({ local, accesses: [], conflicts: new Set(), liveOnEntry: false, partOf: undefined });
    if (opcode !== OP.localGet) lastSet.set(local, newRange());
    else if (!lastSet.has(local) && !liveIn.has(local)) liveIn.set(local, newRange());
    return [access, lastSet.get(local) ?? liveIn.get(local)];
  });
}

/** Follows each value that the block is given back to where it is set. */
function joinWithPredecessors(block) {
  for (const [local, range] of block.liveIn) {
    const pending = [...block.predecessors];
    while (pending.length > 0) {
      const { liveIn, lastSet, predecessors } = pending.pop();
      const source = lastSet.get(local) ?? liveIn.get(local);
      if (source === undefined) {
        liveIn.set(local, range);
        pending.push(...predecessors);
      } else if (whole(source) !== whole(range)) {
        whole(source).partOf = whole(range);
      }
    }
  }
}

function whole(range) {
  while (range.partOf) range = range.partOf;
  return range;
}

/** A set would overwrite whatever is live after it. */
function findConflicts({ accesses, successors }, rangeOf) {
  const live = new Set(successors.flatMap(({ liveIn }) => [...liveIn.values()].map(whole)));
  for (const access of accesses.toReversed()) {
    const range = rangeOf(access);
    if (access.opcode === OP.localGet) {
      live.add(range);
    } else {
      live.delete(range);
      for (const other of live) {
        range.conflicts.add(other);
        other.conflicts.add(range);
      }
    }
  }
}
