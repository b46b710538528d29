import { hash } from 'node:crypto';

export const HASH_BYTES = 32;

const LEAF = Buffer.of(0);
const NODE = Buffer.of(1);

export const sha256 = (bytes: Buffer): Buffer => hash('sha256', bytes, 'buffer');

// RFC 6962, section 2.1: the prefixes keep a leaf from posing as a node.
export const leafHash = (bytes: Buffer): Buffer => sha256(Buffer.concat([LEAF, bytes]));
export const nodeHash = (left: Buffer, right: Buffer): Buffer => sha256(Buffer.concat([NODE, left, right]));

/** The root over complete subtrees, given from the largest, on the left, to the smallest. */
export function joinSubtrees(subtrees: Buffer[]): Buffer {
  return subtrees.length === 0 ? sha256(Buffer.alloc(0)) : subtrees.reduceRight((right, left) => nodeHash(left, right));
}

/** The root of a tree whose leaves arrive one by one. It keeps one hash per level. */
export class GrowingTree {
  size = 0;
  readonly #subtrees: Buffer[] = [];

  add(leaf: Buffer): void {
    let joined = leaf;
    for (let size = this.size++; size % 2 === 1; size = (size - 1) / 2) {
      joined = nodeHash(this.#subtrees.pop() as Buffer, joined);
    }
    this.#subtrees.push(joined);
  }

  root(): Buffer {
    return joinSubtrees(this.#subtrees);
  }
}
