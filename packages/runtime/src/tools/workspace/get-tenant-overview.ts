import { z } from 'zod';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { reachOf } from '../../workspace/fields.ts';
import { overviewLines, overviewOf } from '../../workspace/overview.ts';

export const getTenantOverview = defineTool({
  name: 'get_tenant_overview',
  title: 'Workspace overview',
  description:
    'The state of the workspace now: whether the agents are paused, open escalations, recent conversations and unanswered questions, and what waits for approval. Start here.',
  set: 'workspace',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({}),
  run: (call) => call.read((tx) => overviewOf(tx, reachOf(call))),
  render: (overview) =>
    lines(
      `Workspace '${overview.tenant}'${overview.scoped ? ', counting only the customers in your scopes' : ''}`,
      overviewLines(overview),
    ),
});
