import { type Fact, hasExpired, type Instant, isCurrent, isWaiting } from './fact.ts';
import { valueKey } from './names.ts';

/** What to write. A fact is in at most one of the two lists. */
export interface Writes {
  created: Fact[];
  updated: { before: Fact; after: Fact }[];
}

/** The loaded part of a space while one message or decision changes it. The facts given are never mutated. */
export class Draft {
  readonly now: Instant;
  readonly #loaded: ReadonlyMap<number, Fact>;
  readonly #facts: Map<number, Fact>;

  constructor(known: Fact[], now: Instant) {
    this.now = now;
    this.#loaded = new Map(known.toSorted((a, b) => a.id - b.id).map((fact) => [fact.id, fact]));
    this.#facts = new Map(this.#loaded);
    for (const fact of this.#loaded.values()) {
      if (fact.retiredAt !== null || !hasExpired(fact, now)) continue;
      if (fact.flag) this.discard(fact);
      else this.file(fact, fact.expiresAt ?? now);
    }
  }

  all(): Fact[] {
    return [...this.#facts.values()];
  }

  current(): Fact[] {
    return this.all().filter((fact) => isCurrent(fact, this.now));
  }

  waiting(): Fact[] {
    return this.all().filter((fact) => isWaiting(fact, this.now));
  }

  put(fact: Fact): Fact {
    this.#facts.set(fact.id, fact);
    return fact;
  }

  /** Makes a fact current. Proposals that it answers, or that were made for an empty slot, lapse. */
  activate(fact: Fact, aliases: string[] = []): Fact {
    this.put({ ...fact, status: 'ACTIVE', flag: null });
    for (const proposal of this.waiting()) {
      const sameSubject = proposal.subject === fact.subject || aliases.includes(proposal.subject);
      if (!sameSubject || proposal.scope !== fact.scope || proposal.kind !== fact.kind || proposal.removal) continue;
      const single = !fact.list && !proposal.list;
      if (single || valueKey(proposal.value) === valueKey(fact.value)) this.discard(proposal);
    }
    const active = this.#facts.get(fact.id) ?? fact;
    return hasExpired(active, this.now) ? this.file(active, active.expiresAt ?? this.now) : active;
  }

  /** Takes a fact out of the current set as of `at`. */
  supersede(fact: Fact, at: Instant): void {
    this.#close(fact, 'SUPERSEDED', at);
  }

  /** Files a fact as history that held until `end`. */
  file(fact: Fact, end: Instant): Fact {
    return this.#close(fact, 'HISTORICAL', end);
  }

  /** Files a fact as one that never held: a rejected or lapsed proposal, or history that was undone. */
  discard(fact: Fact): void {
    this.put({ ...fact, status: 'HISTORICAL', validTo: fact.validFrom, retiredAt: fact.retiredAt ?? this.now });
  }

  /** Discards the proposals to change a fact, because what they would replace is no longer there. */
  lapseChangesTo(fact: Fact): void {
    for (const proposal of this.waiting()) if (proposal.replaces.includes(fact.id)) this.discard(proposal);
  }

  /** Makes the current values of a slot items of a list. */
  widen(values: Fact[]): void {
    for (const fact of values) if (!fact.list) this.put({ ...fact, list: true });
  }

  writes(): Writes {
    const writes: Writes = { created: [], updated: [] };
    for (const after of this.#facts.values()) {
      const before = this.#loaded.get(after.id);
      if (!before) writes.created.push(after);
      else if (before !== after) writes.updated.push({ before, after });
    }
    return writes;
  }

  #close(fact: Fact, status: 'SUPERSEDED' | 'HISTORICAL', at: Instant): Fact {
    this.lapseChangesTo(fact);
    return this.put({ ...fact, status, validTo: Math.max(fact.validFrom, at), retiredAt: this.now });
  }
}
