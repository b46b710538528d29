import { countSeats } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

export const licenseStatus = defineTool({
  name: 'license_status',
  title: 'License status',
  description: 'Show the edition, its features, when the licence expires, and the seats allowed and in use.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({}),

  async run({ caller, services, now, read }) {
    const { expiresAt, ...terms } = services.license(now);
    const used = await read(countSeats);
    return {
      ...terms,
      expires_at: iso(expiresAt),
      seats_used: caller.operator ? used.deployment : used.tenant,
      counted_in: caller.operator ? 'deployment' : 'tenant',
    };
  },

  render: ({ edition, licensee, seats, seats_used, counted_in, features, expires_at, problem }) =>
    lines(
      `Edition: ${edition}${licensee ? ` (licensed to ${inline(licensee)})` : ''}`,
      `Seats: ${seats_used} in use in this ${counted_in}; ${seats === null ? 'no cap' : `the deployment may have ${seats}`}`,
      `Features: ${inline(features.join(', ')) || 'none'}`,
      expires_at && `Expires: ${expires_at}`,
      problem && `No licence is in force: ${problem}. Existing keys keep working.`,
    ),
});
