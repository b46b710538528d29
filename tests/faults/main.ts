import { parseArgs } from 'node:util';
import { z } from 'zod';
import { type Campaign, runCampaign } from './campaign.ts';
import { type Deployment, deploy } from './deployment.ts';
import { serverFaults } from './faults.ts';
import { startModel } from './model.ts';
import { plantBugs } from './planted-bugs.ts';
import { seeded } from './random.ts';
import { STORES } from './stores.ts';

const VIOLATIONS_SHOWN = 20;

const option = { type: 'string' } as const;
const options = z
  .object({
    /** For each store, under traffic. By default, each kind once. */
    faults: z.coerce.number().int().min(1).optional(),
    seed: z.coerce.number().int().default(1),
    store: z.enum(Object.keys(STORES)).optional(),
  })
  .parse(parseArgs({ options: { faults: option, seed: option, store: option } }).values);

function tally(names: string[]): string {
  return [...new Set(names)]
    .sort()
    .map((name) => `${names.filter((other) => other === name).length} ${name}`)
    .join(', ');
}

function report({ injected, operations, present, gone, violations }: Campaign): void {
  console.log(`  ${injected.length} faults: ${tally(injected)}`);
  console.log(`  ${operations.length} calls: ${tally(operations.map(({ outcome }) => outcome))}`);
  console.log(`  of which: ${tally(operations.map(({ kind }) => kind))}`);
  console.log(`  ${present} facts had to be there, and ${gone} had to be gone`);
  console.log(`  ${violations.length} violations`);
  for (const { rule, detail } of violations.slice(0, VIOLATIONS_SHOWN)) console.log(`    ${rule}: ${detail}`);
  if (violations.length > 0) process.exitCode = 1;
}

for (const [name, open] of Object.entries(STORES)) {
  if (options.store && options.store !== name) continue;
  const random = seeded(options.seed, name);
  const [store, model] = [await open(random), await startModel()];
  let deployment: Deployment | undefined;
  const tearDown = async (): Promise<void> => {
    await deployment?.kill(deployment.replicas);
    await Promise.all([model.close(), store.remove()]);
  };
  // Ctrl-C must not leave a file system mounted.
  const interrupted = () => tearDown().finally(() => process.exit(130));
  process.once('SIGINT', interrupted);
  try {
    console.log(`${store.description}, seed ${options.seed}`);
    for (const fault of Object.values(store.atFirstStart)) await fault();
    deployment = await deploy(store.env, model);
    await deployment.recover();

    const faults = { ...serverFaults(model), ...store.faults };
    const campaign = await runCampaign(deployment, faults, options.faults ?? Object.keys(faults).length, options.seed);
    campaign.injected.push(...Object.keys(store.atFirstStart));
    campaign.violations.push(...model.violations);
    report(campaign);

    for (const { rule, caught } of name === 'postgres' ? await plantBugs(deployment, random) : []) {
      console.log(`  planted bug, ${rule}: ${caught ? 'caught' : 'MISSED'}`);
      if (!caught) process.exitCode = 1;
    }
  } finally {
    process.off('SIGINT', interrupted);
    await tearDown();
  }
}
