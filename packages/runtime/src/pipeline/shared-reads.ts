import { type Database, DatabaseUnavailable, Overloaded, type Tenant, type Transaction, withCommit } from '@vayl/db';

/** Runs small work that starts all its queries at once, and so takes one round trip. */
export type LookUp = <T>(tenant: Tenant, work: (tx: Transaction) => Promise<T>) => Promise<T>;

interface Read {
  tenant: Tenant;
  work(tx: Transaction): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

const MOST_SHARING = 16;

/** A tenant's look-ups that begin in one turn of the event loop share a transaction, which starts after them all. */
export function createSharedReads(db: Database): LookUp {
  const gathering = new Map<number, Read[]>();

  async function run(tenant: Tenant, reads: Read[]): Promise<void> {
    try {
      const { started } = await db.read(tenant, async (tx) => ({
        started: withCommit(tx, Promise.all(reads.map((read) => read.work({ ...tx, tenant: read.tenant })))),
      }));
      const values = await started;
      for (const [at, read] of reads.entries()) read.resolve(values[at]);
    } catch (error) {
      // One look-up's failure is not the others'.
      const everyones = reads.length === 1 || error instanceof DatabaseUnavailable || error instanceof Overloaded;
      for (const read of reads) everyones ? read.reject(error) : void run(read.tenant, [read]);
    }
  }

  return <T>(tenant: Tenant, work: Read['work']) =>
    new Promise<T>((resolve, reject) => {
      const read = { tenant, work, resolve, reject };
      const others = gathering.get(tenant.id);
      if (others && others.length < MOST_SHARING) return void others.push(read);
      const reads = [read];
      gathering.set(tenant.id, reads);
      setImmediate(() => {
        gathering.delete(tenant.id);
        void run(tenant, reads);
      });
    });
}
