import { expect, onTestFinished, test } from 'vitest';
import { get, send } from '../http/wire.ts';
import { startProvider } from '../identity/provider.ts';
import { serveOnLoopback } from '../support/loopback.ts';
import { type RestClient, restClient } from '../support/rest.ts';
import type { Server } from '../support/server.ts';
import { dumpTenant } from '../support/sql.ts';
import { ownServer, shared } from '../support/suite.ts';
import { GRANTS } from '../workspace/desk.ts';
import { argumentsFor, type Known, LONGEST_REPLY, type Schema, sample } from './arguments.ts';

/** These change with every call, or in the background. */
const BOOKKEEPING = /audit|usage|budgets|counters|api_keys|vectors|deliveries/;

const tools: { name: string; effect: string; inputSchema: Schema }[] = JSON.parse(
  (await send(shared.url, get('/v1/tools', shared.key))).body,
).tools;

/** A new tenant with one of most things, so that generated ids and names find something. */
async function furnished(operator: RestClient, receiver: string, tokenFor: (tenant: string) => Promise<string>) {
  const admin = await operator.newTenant();
  const agent = await admin.principal({ role: 'agent' });
  const webhook = await admin.data('create_webhook', { url: receiver, events: ['reply.sent'] });
  await admin.data('configure_workspace', { write_actions: true, require_approval: ['pause_agent'] });
  for (const fact of [{ value: 'Vim' }, { value: 'Helix' }, { value: 'Zed', confidence: 0.3 }]) {
    await agent.data('remember', { facts: [{ subject: 'editor', ...fact }], text: fact.value, conversation_id: 'c' });
  }
  await admin.data('record_decision', { action_summary: 'Installed Helix', question: 'Which editor?' });
  await admin.data('attest', { subject: 'editor' });
  await admin.data('send_reply', { conversation_id: 'c', text: 'Noted.' });
  const { deliveries } = await admin.data('list_webhook_deliveries');
  const held = await (await admin.principal({ grants: GRANTS })).data('pause_agent');
  await restClient(admin.url, await tokenFor(admin.tenant)).data('list_memories');
  const person = (await admin.data('list_principals')).principals.at(-1);
  const known: Known = {
    ...{
      user_id: ['default'],
      agent_id: [''],
      run_id: [''],
      conversation_id: ['c'],
      cursor: [null],
      checkpoint: [null],
    },
    ...{ subject: ['editor'], question: ['Which editor?'], query: ['editor'], memory_id: [2, 3], role: ['viewer'] },
    ...{
      tenant: [admin.tenant],
      confirm: [admin.tenant],
      principal_id: [agent.id, person.id],
      webhook_id: [webhook.id],
    },
    ...{ escalation_id: [3], action_id: [held.action_id], delivery_id: [deliveries[0].id] },
  };
  return { admin, known };
}

async function contents(server: Server, tenant: string): Promise<string[]> {
  const tables = (await dumpTenant(server.env, tenant)).filter(({ table }) => !BOOKKEEPING.test(table));
  return tables.flatMap(({ table, rows }) => JSON.parse(rows).map((row: object) => table + JSON.stringify(row))).sort();
}

test('every tool answers generated arguments with a short result or a refusal that stores nothing', {
  timeout: 600_000,
}, async () => {
  // It turns every event away, so that there is always one to retry.
  const receiver = await serveOnLoopback((_, response) => response.writeHead(503).end());
  onTestFinished(receiver.close);
  const provider = await startProvider();
  const server = await ownServer({
    ...provider.settings,
    VAYL_OIDC_TENANT_CLAIM: 'org',
    VAYL_WEBHOOK_ALLOWED_NETWORKS: '127.0.0.1/32',
  });
  const furnish = () => furnished(server.operator, receiver.url, (org) => provider.token({ org }));
  let { admin, known } = await furnish();
  const neverAccepted: string[] = [];

  for (const [stream, { name, effect, inputSchema }] of tools.entries()) {
    // What only the operator may do is done to this tenant, never to the operator's own.
    const byOperator = inputSchema.properties?.tenant !== undefined && effect !== 'read';
    const calls = await sample(
      argumentsFor(inputSchema, known),
      4 + 2 * Object.keys(inputSchema.properties ?? {}).length,
      stream,
    );
    for (const args of calls) {
      // Whatever is generated can only be a path on our own receiver.
      if ('url' in args) args.url = `${receiver.url}/${JSON.stringify(args.url)}`;
      if (byOperator) args.tenant = admin.tenant;
    }
    const refusedOf = async (all: object[]): Promise<object[]> => {
      const refused = [];
      for (const args of all) {
        const { status, text } = await (byOperator ? server.operator : admin).call(name, args);
        const call = `${name} ${JSON.stringify(args).slice(0, 1000)}`;
        expect.soft([200, 403, 422], call).toContain(status);
        expect.soft(Buffer.byteLength(text), call).toBeLessThan(LONGEST_REPLY);
        if (status !== 200) refused.push(args);
      }
      return refused;
    };

    let refused = await refusedOf(calls);
    if (refused.length === calls.length) neverAccepted.push(name);
    if (effect === 'read') continue;
    // Sent again by themselves, until only calls that are still refused remain.
    for (let sent = Infinity; refused.length > 0 && refused.length < sent;) {
      sent = refused.length;
      const before = await contents(server, admin.tenant);
      refused = await refusedOf(refused);
      if (refused.length === sent) expect.soft(await contents(server, admin.tenant), name).toEqual(before);
    }
    // Whatever was accepted can be read back.
    for (const reader of ['export_memory', 'get_tenant_overview', 'verify_audit']) {
      expect.soft((await admin.call(reader)).status, `${reader} after ${name}`).toBeLessThan(500);
    }
    ({ admin, known } = await furnish());
  }
  expect(neverAccepted).toEqual([]);
  expect(server.output().match(/^\S+ ERROR .*$/gm)).toBeNull();
});
