import { nodeHash } from './hashes.ts';

/** The leaves from `start` up to `end`, which make one node of the tree. */
export interface Range {
  start: number;
  end: number;
}

export interface TreeHead {
  size: number;
  root: Buffer;
}

/** The largest power of two that is not above `count`. */
export function powerWithin(count: number): number {
  let power = 1;
  while (power * 2 <= count) power *= 2;
  return power;
}

/** Walks from the root towards a leaf until `arrived`. The siblings that it passes come back deepest first. */
function descend(leaf: number, size: number, arrived: (node: Range) => boolean): { node: Range; siblings: Range[] } {
  const siblings: Range[] = [];
  let node = { start: 0, end: size };
  while (node.end - node.start > 1 && !arrived(node)) {
    const middle = node.start + powerWithin(node.end - node.start - 1);
    const [left, right] = [
      { start: node.start, end: middle },
      { start: middle, end: node.end },
    ];
    siblings.unshift(leaf < middle ? right : left);
    node = leaf < middle ? left : right;
  }
  return { node, siblings };
}

/** The nodes of an inclusion proof: RFC 6962, section 2.1.1. */
export function inclusionRanges(index: number, size: number): Range[] {
  return descend(index, size, () => false).siblings;
}

/** The nodes of a consistency proof: RFC 6962, section 2.1.2. The earlier root itself is never part of it. */
export function consistencyRanges(earlier: number, size: number): Range[] {
  if (earlier === 0) return [];
  const { node, siblings } = descend(earlier - 1, size, ({ end }) => end === earlier);
  return node.start === 0 ? siblings : [node, ...siblings];
}

export function provesInclusion(leaf: Buffer, index: number, proof: Buffer[], head: TreeHead): boolean {
  const ranges = inclusionRanges(index, head.size);
  if (index < 0 || index >= head.size || proof.length !== ranges.length) return false;
  return proof
    .reduce((node, sibling, step) => join(node, sibling, (ranges[step] as Range).end <= index), leaf)
    .equals(head.root);
}

/** Whether the later tree is the earlier one with leaves appended. */
export function provesConsistency(earlier: TreeHead, later: TreeHead, proof: Buffer[]): boolean {
  if (earlier.size > later.size) return false;
  if (earlier.size === 0) return proof.length === 0;
  const { node, siblings } = descend(earlier.size - 1, later.size, ({ end }) => end === earlier.size);
  const [first, ...rest] = node.start === 0 ? [earlier.root, ...proof] : proof;
  if (!first || rest.length !== siblings.length) return false;
  let [before, after] = [first, first];
  for (const [step, sibling] of rest.entries()) {
    const onLeft = (siblings[step] as Range).start < earlier.size;
    if (onLeft) before = nodeHash(sibling, before);
    after = join(after, sibling, onLeft);
  }
  return before.equals(earlier.root) && after.equals(later.root);
}

function join(node: Buffer, sibling: Buffer, siblingOnLeft: boolean): Buffer {
  return siblingOnLeft ? nodeHash(sibling, node) : nodeHash(node, sibling);
}
