import { fileURLToPath } from 'node:url';
import { poster } from '../../load/clients.ts';
import { sampleFact } from '../../load/sample-facts.ts';
import { type Contender, DIMENSIONS, MODEL_NAME } from '../contender.ts';
import { launch } from '../processes.ts';
import { install, peerEnvironment } from '../python.ts';

const PACKAGE = 'mem0ai==2.2.1';
const BESIDE = ['openai==3.77.0', 'psycopg[binary,pool]==3.3.11', 'starlette', 'uvicorn[standard]==0.58.0'];
const WRAPPER = fileURLToPath(new URL('mem0_server.py', import.meta.url));

export const mem0: Contender = {
  name: 'mem0',
  side: 'peer',
  about: `\`${PACKAGE}\` on pgvector with HNSW, behind Starlette with no key, and without its optional spaCy step. Filled with \`infer=False\`. It only appends.`,
  async start(rig) {
    const bin = await install(rig.scratch, 'mem0', [PACKAGE, ...BESIDE]);
    const server = await launch(rig.home, (port) => ({
      command: [`${bin}/python`, WRAPPER],
      env: {
        ...peerEnvironment(rig, bin),
        PORT: port,
        DATABASE_URL: rig.database,
        MODEL: MODEL_NAME,
        DIMENSIONS: String(DIMENSIONS),
        OPENAI_BASE_URL: `${rig.model}/mem0/v1`,
        OPENAI_API_KEY: 'unused',
      },
      ready: '/ready',
    }));
    const post = poster(server.url);
    return {
      ...server,
      async fill(user_id, from, count) {
        const messages = Array.from({ length: count }, (_, i) => ({
          role: 'user',
          content: sampleFact(from + i).statement,
        }));
        const { results } = JSON.parse(await post('/add', { messages, user_id, infer: false }));
        if (results.length !== count) throw new Error(`stored ${results.length} of ${count}`);
      },
      async list(user_id, top_k) {
        const { results } = JSON.parse(await post('/get_all', { filters: { user_id }, top_k }));
        return results.map(({ id, memory }: { id: string; memory: string }) => ({ id, text: memory }));
      },
      get: (_, memory_id) => post('/get', { memory_id }),
      recall: (user_id, query) => post('/search', { query, filters: { user_id }, top_k: 10 }),
      write: (user_id, messages) => post('/add', { messages, user_id }),
      written: ({ value }) => ['"event":"ADD"', value],
    };
  },
};
