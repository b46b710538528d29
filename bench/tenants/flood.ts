import { Pool } from 'undici';
import { measure } from '../load/measure.ts';
import { question } from './population.ts';

// A process of its own, so that the flood does not delay the client that is being timed.

export interface Flood {
  url: string;
  key: string;
  clients: number;
  seconds: number;
}

const { url, key, clients, seconds }: Flood = JSON.parse(process.env.FLOOD ?? '');
const pool = new Pool(url, { connections: clients });
const request = {
  path: '/v1/tools/recall',
  method: 'POST' as const,
  headers: { authorization: `Bearer ${key}` },
  body: JSON.stringify(question({ user: 'user_0', number: 0 })),
};
const statuses: Record<number, number> = {};

async function send(): Promise<void> {
  const { statusCode, body } = await pool.request(request);
  await body.dump();
  statuses[statusCode] = (statuses[statusCode] ?? 0) + 1;
}

process.send?.('started');
await measure(() => send, { clients, seconds, most: 1_000_000 });
process.send?.(statuses, () => process.exit());
