import { startScriptedModel } from '../tests/support/scripted-model.ts';
import { startServer } from '../tests/support/server.ts';
import { startPostgres } from '../tests/support/services.ts';
import { newStore } from '../tests/support/store.ts';
import { type CallTool, overMcp, overRest } from './load/clients.ts';
import { measure, threeDigits } from './load/measure.ts';
import { sampleFact, scattered } from './load/sample-facts.ts';

// Times the workspace tools over MCP, one client at a time, on a tenant with 1,000 customers and 100,000 facts.
// Vectors come from a stand-in embedder on loopback, so the figures cover reranking but not an embedding model.

const CUSTOMERS = 1000;
const FACTS_EACH = 100;
const LOAD = { clients: 1, seconds: 3, most: 300 };

const customer = (n: number): string => `customer_${n}`;
const factOf = (n: number, index = 0) => sampleFact(n * FACTS_EACH + index);

/** One conversation and a hundred facts for each customer. Every tenth also has a lead and an escalation. */
async function fill(call: CallTool): Promise<void> {
  let next = 0;
  const worker = async (): Promise<void> => {
    for (let n = next++; n < CUSTOMERS; n = next++) {
      const said = { user_id: customer(n), conversation_id: `chat_${n}`, text: factOf(n).statement };
      const facts = Array.from({ length: FACTS_EACH }, (_, i) => {
        const { subject, value } = factOf(n, i);
        return { subject, value };
      });
      await call('remember', { ...said, facts });
      if (n % 10 !== 0) continue;
      const unsure = { subject: factOf(n).subject, value: 'something else', confidence: 0.3 };
      const lead = { subject: 'interest', value: 'more seats' };
      await call('remember', { ...said, facts: [unsure, lead], metadata: { category: 'lead' } });
    }
  };
  await Promise.all([worker(), worker()]);
}

/** A label, a tool, and for customer `n` the arguments and a text that the reply must hold. */
type Case = [string, string, (n: number) => [object, string]];

const CASES: Case[] = [
  ['a word in one fact', 'search_knowledge', (n) => [{ query: factOf(n).value }, customer(n)]],
  ['a rare word and a common one', 'search_knowledge', (n) => [{ query: factOf(n).question }, factOf(n).value]],
  ['a word in 10,000 facts', 'search_knowledge', () => [{ query: 'region' }, '_region']],
  ['the same, for one customer', 'search_knowledge', (n) => [{ query: 'region', user_id: customer(n) }, '_region']],
  ['latest of every type', 'search_tenant_records', () => [{}, 'escalation']],
  ['every type, by keyword', 'search_tenant_records', (n) => [{ query: factOf(n).value }, `chat_${n}`]],
  ['by id', 'get_conversation_transcript', (n) => [{ conversation_id: `chat_${n}` }, factOf(n).value]],
  ['whole tenant', 'get_tenant_overview', () => [{}, `Customers: ${CUSTOMERS}`]],
  ['no chat model', 'ask_vayl', (n) => [{ question: factOf(n).question }, factOf(n).value]],
];

async function report(call: CallTool): Promise<void> {
  console.log('| Tool | Query | p50 ms | p99 ms |\n| --- | --- | --: | --: |');
  for (const [label, tool, request] of CASES) {
    let turn = 0;
    const { p50, p99 } = await measure(() => {
      const [args, expected] = request(scattered(turn++, CUSTOMERS));
      return async () => {
        const text = await call(tool, args);
        if (!text.includes(expected)) throw new Error(`${tool} (${label}) did not find ${expected}:\n${text}`);
      };
    }, LOAD);
    console.log(`| \`${tool}\` | ${label} | ${threeDigits(p50)} | ${threeDigits(p99)} |`);
  }
}

const undo: (() => Promise<unknown>)[] = [];
try {
  // Arguments are Postgres settings, as in shared_buffers=1GB.
  const postgres = await startPostgres(process.argv.slice(2));
  undo.push(postgres.stop);
  const embedder = await startScriptedModel(() => void embedder.requests.splice(0));
  undo.push(embedder.close);
  const { env } = await newStore(postgres.url);
  const server = await startServer({ ...env, VAYL_EMBEDDER: 'remote', EMBED_BASE_URL: embedder.openaiUrl });
  undo.push(server.stop);
  await fill(overRest(server.url, server.key));
  await report(overMcp(server.url, server.key, '/api/mcp'));
} finally {
  for (const step of undo.reverse()) await step();
}
