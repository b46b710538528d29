import type { Fact, Instant, SlotIndex } from '@vayl/memory';
import type { Transaction } from '../connection/transaction.ts';
import type { LockedSpace, OpenSpace } from '../spaces.ts';

/** What the erasure of one subject took, and so what must be quoted nowhere else in its space. */
export interface ErasedSubject {
  /** The facts that were erased. */
  ids: ReadonlySet<number>;
  /** The messages that they came from. */
  messages: ReadonlySet<number>;
  /** Facts that stay, and quote an erased value in a sentence, an earlier wording, metadata or a reviewer's note. */
  suspects: Fact[];
  /** Whether a text holds a value that they held. */
  quotes(text: string | null | undefined): boolean;
  isSubject(subject: string, entity?: string | null): boolean;
  /** Records stored after this are spared. It is in the past only when a receipt is replayed. */
  until: Instant;
}

export interface Age {
  before: Instant;
  /**
   * `history` spares what is current and `stated` does not; both go by when a thing was said. `stored` replays an
   * erasure, and goes by when it was written.
   */
  reach: 'history' | 'stated' | 'stored';
}

export interface ExportPage {
  /** The id of the last record of the previous page, as text. */
  after: string | null;
  limit: number;
}

export type ExportedRecord = { id: number | string };

/**
 * A kind of data that is kept about users. Listing it in `kinds.ts` puts it within reach of every erasure, purge and
 * export. Each `erase…` runs in the erasure's transaction, and resolves to how many records it removed or blanked.
 */
export interface UserData {
  /** A plural in snake_case: its key in a receipt's counts and in an export. */
  name: string;
  eraseSpace(space: LockedSpace): Promise<number>;
  /** For records that belong to a user and to none of their spaces. `user` is the keyed hash. */
  eraseUser?(tx: Transaction, user: string): Promise<number>;
  eraseSubject(space: LockedSpace, erased: ErasedSubject, slots: SlotIndex): Promise<number>;
  eraseOlder(space: LockedSpace, age: Age): Promise<number>;
  /** A space's records in order of id, as they appear in the export. */
  export(space: OpenSpace, page: ExportPage): Promise<ExportedRecord[]>;
}
