import { poster } from '../../load/clients.ts';
import { sampleFact } from '../../load/sample-facts.ts';
import { type Contender, MODEL_NAME, type Rig } from '../contender.ts';
import { launch } from '../processes.ts';
import { install, peerEnvironment } from '../python.ts';

const PACKAGE = 'hindsight-api-slim==1.2.0';
// It fails at start-up with version 3 of the OpenAI client, which its own requirements allow.
const OPENAI = 'openai==2.54.0';
/** About ten sample facts, as the others return. Its default would return hundreds. */
const RECALL_TOKENS = 200;

function settings({ database, model }: Rig): Record<string, string> {
  const baseUrl = `${model}/hindsight/v1`;
  const all = {
    DATABASE_URL: database,
    WORKER_ID: 'bench',
    LOG_LEVEL: 'warning',
    LLM_PROVIDER: 'openai',
    LLM_BASE_URL: baseUrl,
    LLM_API_KEY: 'unused',
    LLM_MODEL: MODEL_NAME,
    EMBEDDINGS_PROVIDER: 'openai',
    EMBEDDINGS_OPENAI_BASE_URL: baseUrl,
    EMBEDDINGS_OPENAI_MODEL: MODEL_NAME,
    RERANKER_PROVIDER: 'rrf',
    // Consolidation runs in the background, so the work of the fill would be charged to the rows after it.
    ENABLE_OBSERVATIONS: 'false',
  };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [`HINDSIGHT_API_${name}`, value]));
}

const bank = (space: string): string => `/v1/default/banks/${space}`;

export const hindsight: Contender = {
  name: 'hindsight',
  side: 'peer',
  about: `\`${PACKAGE}\` with no key, no reranking model, the low recall budget and background consolidation off. Filled in \`chunks\` mode. It only appends.`,
  async start(rig) {
    const bin = await install(rig.scratch, 'hindsight', [PACKAGE, OPENAI]);
    const server = await launch(rig.home, (port) => ({
      command: [`${bin}/hindsight-api`, '--host', '127.0.0.1', '--port', port],
      env: { ...peerEnvironment(rig, bin), ...settings(rig) },
      ready: '/health',
    }));
    const send = poster(server.url);
    return {
      ...server,
      async fill(space, from, count) {
        if (from === 0) {
          await send(bank(space), {}, 'PUT');
          const updates = { retain_strategies: { bulk: { retain_extraction_mode: 'chunks' } } };
          await send(`${bank(space)}/config`, { updates }, 'PATCH');
        }
        const items = Array.from({ length: count }, (_, i) => ({
          content: sampleFact(from + i).statement,
          strategy: 'bulk',
        }));
        await send(`${bank(space)}/memories`, { items });
      },
      list: async (space, limit) =>
        JSON.parse(await send(`${bank(space)}/memories/list?limit=${limit}`, undefined, 'GET')).items,
      get: (space, id) => send(`${bank(space)}/memories/${id}`, undefined, 'GET'),
      recall: (space, query) =>
        send(`${bank(space)}/memories/recall`, {
          query,
          budget: 'low',
          max_tokens: RECALL_TOKENS,
          include: { entities: null },
        }),
      write: (space, content) => send(`${bank(space)}/memories`, { items: [{ content }] }),
      // Its reply does not say what was stored. The read-back after each row covers that.
      written: () => ['"success":true', '"items_count":1'],
    };
  },
};
