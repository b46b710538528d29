import { canonicalBytes } from './canonical.ts';
import { GrowingTree, leafHash } from './hashes.ts';
import type { TreeHead } from './proofs.ts';

/** What the verifier reads of an entry. Its leaf covers every field. */
export interface LogEntry {
  detail: Record<string, unknown>;
}

/** One place in the log. A purged entry leaves only its leaf hash. */
export interface LogLine {
  seq: number;
  leaf: Buffer;
  entry?: LogEntry | undefined;
  /** The entry's canonical form, where the caller has already made it. */
  bytes?: Buffer | null;
}

export interface Break {
  seq: number;
  reason: string;
}

export type LogVerdict = { intact: true; size: number; purged: number } | ({ intact: false } & Break);

/** Sealed in the place of a row whose MAC is wrong. No entry hashes to it, so the place stays marked for good. */
export const FORGED_LEAF = leafHash(Buffer.from('forged'));

/** The detail in which a purge declares how many of the oldest entries are gone. */
export const PURGED_ENTRIES = 'purged_entries';

const MISSING = 'the entry is missing, and no purge accounts for it';

function hashesToLeaf({ entry, bytes, leaf }: LogLine): boolean {
  try {
    return leafHash(bytes ?? canonicalBytes(entry)).equals(leaf);
  } catch {
    // An edit may have left what has no canonical form, such as an infinite number.
    return false;
  }
}

/** Checks a log line by line, in constant memory, and stops at the first break. */
export class LogCheck {
  readonly #tree = new GrowingTree();
  readonly #earlier: TreeHead | undefined;
  #absent = 0;
  #declaredPurged = 0;
  #broken: Break | null = null;

  /** `earlier` is a checkpoint that was kept outside, and that the log must extend. */
  constructor(earlier?: TreeHead) {
    this.#earlier = earlier;
  }

  /** How many lines have passed. */
  get size(): number {
    return this.#tree.size;
  }

  /** Whether the log still holds. */
  add(line: LogLine): boolean {
    this.#broken ??= this.#faultIn(line);
    return this.#broken === null;
  }

  /** Records a break that the caller found. */
  fail(seq: number, reason: string): false {
    this.#broken ??= { seq, reason };
    return false;
  }

  /** `head` is null when the log has no checkpoint with a good signature. */
  finish(head: TreeHead | null): LogVerdict {
    const broken = this.#broken ?? this.#faultAgainst(head);
    return broken ? { intact: false, ...broken } : { intact: true, size: this.size, purged: this.#absent };
  }

  #faultIn(line: LogLine): Break | null {
    const { seq, leaf, entry } = line;
    if (seq < this.size) return { seq, reason: 'more than one entry claims this place' };
    if (seq > this.size) return { seq: this.size, reason: MISSING };
    if (leaf.equals(FORGED_LEAF) && (entry || seq > this.#absent)) {
      return { seq, reason: 'the entry was forged, or edited before it was sealed' };
    }
    if (entry) {
      if (!hashesToLeaf(line)) return { seq, reason: 'the entry was edited or moved' };
      this.#declaredPurged = Math.max(this.#declaredPurged, Number(entry.detail[PURGED_ENTRIES] ?? 0));
    } else if (seq > this.#absent++) {
      return { seq, reason: MISSING };
    }
    this.#tree.add(leaf);
    if (this.size !== this.#earlier?.size || this.#tree.root().equals(this.#earlier.root)) return null;
    return { seq, reason: 'the log up to here differs from the earlier checkpoint: it was rolled back or rewritten' };
  }

  #faultAgainst(head: TreeHead | null): Break | null {
    const { size } = this;
    if (!head) return { seq: size, reason: 'the log does not end in a checkpoint signed by this key' };
    if (size < head.size) return { seq: size, reason: MISSING };
    if (size > head.size) return { seq: head.size, reason: 'the checkpoint does not cover the entry' };
    if (!this.#tree.root().equals(head.root)) {
      return { seq: size - 1, reason: 'the log up to here does not hash to the signed checkpoint' };
    }
    if (this.#absent > this.#declaredPurged) return { seq: this.#declaredPurged, reason: MISSING };
    if (this.#earlier && this.#earlier.size > size) {
      return {
        seq: size,
        reason: `the earlier checkpoint covers ${this.#earlier.size} entries: the log was cut short`,
      };
    }
    return null;
  }
}

export function describeVerdict(verdict: LogVerdict): string {
  if (!verdict.intact) return `⚠ Audit chain BROKEN at seq ${verdict.seq}: ${verdict.reason}.`;
  const purged = verdict.purged > 0 ? `, of which the oldest ${verdict.purged} were purged` : '';
  return `✓ Audit chain INTACT: ${verdict.size} entries match the signed checkpoint${purged}.`;
}
