import { LRUCache } from 'lru-cache';
import type { RunTransaction } from '../../connection/transaction.ts';
import type { Tenant } from '../../tenants.ts';
import { type Coded, type Copy, copyCodes } from './copy.ts';
import { recordBytes } from './table.ts';

/** What a process holds of the large spaces that are being searched. */
export interface HeldCodes {
  copyOf(tenant: Tenant, coded: Coded): Copy | undefined;
  /** Tells how many codes a search had Postgres read. Enough of them start a new copy, in the background. */
  afterScan(tenant: Tenant, coded: Coded, scan: { codes: number; liveFacts: number }): void;
  bytes(): number;
  clear(): void;
}

interface Entry {
  copy?: Copy;
  /** An erasure may take the space's row, which `written` counts on from, so it ends a tenant's copies. */
  erasureEpoch: number;
  /** How many codes Postgres has read in searches that a new copy would have spared. */
  scanned: number;
}

const MOST_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 512;
/** An erased fact's code is gone from memory within this time. */
const LIFE_MS = 5 * 60_000;
/** Postgres scans a smaller space in no more time than it takes to look up the facts that a copy suggests. */
const LEAST_FACTS = 1000;
/** Copying a space costs about as much as scanning it this many times, so it is put off until that much was spent. */
const SCANS_PER_COPY = 3;

const keyOf = ({ id }: Tenant, { space, model, dimensions }: Coded): string => `${id} ${space} ${model} ${dimensions}`;

const bytesOf = ({ copy }: Entry): number =>
  copy ? copy.table.ids.buffer.byteLength + copy.table.words.buffer.byteLength : 0;

export function heldCodes(read: RunTransaction): HeldCodes {
  const held = new LRUCache<string, Entry>({
    maxSize: MOST_BYTES,
    sizeCalculation: (entry) => ENTRY_BYTES + bytesOf(entry),
    ttl: LIFE_MS,
    ttlAutopurge: true,
  });
  let copying = false;

  function entryOf(tenant: Tenant, coded: Coded): Entry | undefined {
    const entry = held.get(keyOf(tenant, coded));
    return entry?.erasureEpoch === tenant.erasureEpoch ? entry : undefined;
  }

  function begin(tenant: Tenant, coded: Coded, copy?: Copy): Entry {
    const entry = { copy, erasureEpoch: tenant.erasureEpoch, scanned: 0 };
    held.set(keyOf(tenant, coded), entry);
    return entry;
  }

  return {
    copyOf: (tenant, coded) => entryOf(tenant, coded)?.copy,
    afterScan(tenant, coded, { codes, liveFacts }) {
      if (liveFacts < LEAST_FACTS || liveFacts * recordBytes(coded.dimensions) > MOST_BYTES / 2) return;
      const entry = entryOf(tenant, coded) ?? begin(tenant, coded);
      entry.scanned += codes;
      if (copying || entry.scanned < liveFacts * SCANS_PER_COPY) return;
      copying = true;
      copyCodes(read, tenant, coded, liveFacts)
        .then((copy) => begin(tenant, coded, copy))
        // Searches go on without it, and earn another try.
        .catch(() => Object.assign(entry, { scanned: 0 }))
        .finally(() => {
          copying = false;
        });
    },
    bytes: () => [...held.values()].reduce((sum, entry) => sum + bytesOf(entry), 0),
    clear: () => held.clear(),
  };
}
