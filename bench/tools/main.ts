import { Option, program } from 'commander';
import { serveProvider } from '../../tests/support/identity-provider.ts';
import { serveOnLoopback } from '../../tests/support/loopback.ts';
import { restClient } from '../../tests/support/rest.ts';
import type { Server } from '../../tests/support/server.ts';
import { type CallTool, overMcp, overRest } from '../load/clients.ts';
import { withDeployment } from '../load/deployment.ts';
import { fill } from '../load/fill.ts';
import { measure, threeDigits } from '../load/measure.ts';
import { sampleFact, scattered } from '../load/sample-facts.ts';
import { table } from '../load/table.ts';
import { MEMORY_SCENARIOS } from './memory-scenarios.ts';
import type { Scenario, Turn } from './scenario.ts';
import { TEAM_SCENARIOS } from './team-scenarios.ts';

const commas = (text: string): string[] => text.split(',');

const options = program
  .description('The median time of each tool, through MCP and REST, with one client.')
  .addOption(new Option('--store <kind>').choices(['embedded', 'postgres']).default('embedded'))
  .addOption(new Option('--embedder <kind>').choices(['local', 'none']).default('local'))
  .option('--sizes <counts>', 'facts in the space', commas, ['100', '10000'])
  .option('--only <tools>', 'comma-separated', commas)
  .option('--calls <count>', 'for each figure', Number, 30)
  .parse()
  .opts<{ store: 'embedded' | 'postgres'; embedder: string; sizes: string[]; only?: string[]; calls: number }>();

const MCP_PATHS: Record<string, string> = { memory: '/mcp', workspace: '/api/mcp' };
const WARM_UP = 5;
const scenarios = [...MEMORY_SCENARIOS, ...TEAM_SCENARIOS].filter(({ tool }) => options.only?.includes(tool) ?? true);

async function median({ tool, args, expect = '' }: Scenario, call: CallTool, nextTurn: () => Turn): Promise<string> {
  const next = async () => {
    const turn = nextTurn();
    const given = (await args?.(turn)) ?? {};
    const wanted = typeof expect === 'string' ? expect : expect(turn);
    return async () => {
      const reply = await call(tool, given);
      if (!reply.includes(wanted)) throw new Error(`${tool} answered without '${wanted}': ${reply.slice(0, 300)}`);
    };
  };
  await measure(next, { clients: 1, seconds: 1, most: WARM_UP });
  return threeDigits((await measure(next, { clients: 1, seconds: 3, most: options.calls })).p50);
}

/** Two figures for each scenario: through MCP, where the tool is served there, and through REST. */
async function timeSize(
  server: Server,
  sets: Map<string, string>,
  receiver: string,
  size: number,
): Promise<string[][]> {
  const operator = restClient(server.url, server.key);
  const admin = await operator.newTenant();
  const signIn = async (sub: string) => restClient(server.url, await provider.token({ sub, org: admin.tenant }));
  await admin.data('configure_workspace', { write_actions: true });
  await admin.data('create_webhook', { url: receiver, events: ['reply.sent'] });
  const ids = await fill(admin, 'bench', size);
  let n = 0;
  const nextTurn = (): Turn => {
    const index = scattered(++n, size);
    const fact = { ...sampleFact(index), id: ids[index] ?? 0 };
    return { admin, operator, signIn, user_id: 'bench', receiver, n, fact };
  };

  const figures: string[][] = [];
  for (const scenario of scenarios) {
    const path = MCP_PATHS[sets.get(scenario.tool) ?? ''];
    const { key } = scenario.caller === 'operator' ? operator : admin;
    figures.push([
      path ? await median(scenario, overMcp(server.url, key, path), nextTurn) : '',
      await median(scenario, overRest(server.url, key), nextTurn),
    ]);
  }
  return figures;
}

const receiver = await serveOnLoopback((request, response) =>
  request.resume().on('end', () => response.writeHead(request.url === '/refusing' ? 503 : 200).end()),
);
const provider = await serveProvider();
const settings = {
  ...provider.settings,
  VAYL_OIDC_TENANT_CLAIM: 'org',
  VAYL_EMBEDDER: options.embedder,
  VAYL_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.0/8',
};

await withDeployment(options.store, settings, async (server) => {
  const listing = await fetch(`${server.url}/v1/tools`, { headers: { authorization: `Bearer ${server.key}` } });
  const { tools } = (await listing.json()) as { tools: { name: string; set: string }[] };
  const sets = new Map(tools.map(({ name, set }) => [name, set]));

  const bySize: string[][][] = [];
  for (const size of options.sizes) {
    console.error(`Timing a space of ${size} facts…`);
    bySize.push(await timeSize(server, sets, receiver.url, Number(size)));
  }
  const rows = scenarios.map(({ tool, variant }, row) => [
    `\`${tool}\`${variant ? `, ${variant}` : ''}`,
    ...bySize.flatMap((figures) => figures[row] ?? []),
  ]);
  console.log(table(['Median ms', ...options.sizes.flatMap((size) => [`MCP, ${size}`, `REST, ${size}`])], rows));
}).finally(() => Promise.all([receiver.close(), provider.close()]));
