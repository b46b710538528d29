import pg from 'pg';
import { openEmbedded } from './index.ts';

/** A process that uses a store as the tests tell it to. */
export type Order = { sql: string } | { writeAs: string } | 'close';

const [folder = '', worker = ''] = process.argv.slice(2);
const store = await openEmbedded({ folder, worker });
const pool = new pg.Pool({ ...store.connection, pipeline: true, max: 1 });
pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
let writing: Promise<void> | undefined;
let closing = false;

/** Reports each write once it is acknowledged, and carries on through changes of owner. */
async function keepWriting(name: string): Promise<void> {
  for (let count = 0; !closing; count++) {
    const note = `${name}-${count}`;
    await pool.query('insert into notes values ($1)', [note]).then(
      () => process.send?.({ written: note }),
      (error) => process.send?.({ refused: note, code: error.code }),
    );
  }
}

process.on('message', async (order: Order) => {
  if (order === 'close') {
    closing = true;
    await writing;
    await pool.end();
    await store.close();
    process.disconnect?.();
  } else if ('writeAs' in order) {
    writing = keepWriting(order.writeAs);
  } else {
    await pool.query(order.sql);
    process.send?.({ done: true });
  }
});
process.send?.({ done: true });
