import { poster } from '../../load/clients.ts';
import { type Launched, launch, typescript } from '../processes.ts';

export interface Counts {
  chatCalls: number;
  /** Of prompts and replies, estimated as a quarter of their characters. */
  chatTokens: number;
  embedCalls: number;
  embedTokens: number;
}

export interface Usage extends Counts {
  /** The other hosts that a peer asked for through its proxy. */
  refused: string[];
}

export interface Model extends Launched {
  usage(): Promise<Usage>;
}

/** The instant chat model and embedder, in a process of its own so that it does not hold up the load generator. */
export async function startModel(folder: string): Promise<Model> {
  const server = await launch(folder, (port) => ({
    command: typescript(new URL('server.ts', import.meta.url)),
    env: { PORT: port },
    ready: '/usage',
  }));
  const post = poster(server.url);
  return { ...server, usage: async () => JSON.parse(await post('/usage')) };
}
