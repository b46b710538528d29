import { addApiKey, isPerson, newApiKey, retireApiKeys, setPrincipalExpiry } from '@vayl/db';
import { iso } from '@vayl/memory';
import { z } from 'zod';
import { managePrincipal, principalId } from '../../access/manage-principal.ts';
import * as field from '../../arguments/fields.ts';
import { invalid } from '../../refusal.ts';
import { lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { keyShownOnce, refusePastExpiry } from '../principals/new-key.ts';
import { statusOf } from '../principals/principal-view.ts';

const SECONDS_A_DAY = 86_400;

export const rotateApiKey = defineTool({
  name: 'rotate_api_key',
  title: 'Rotate an API key',
  description:
    'Issue a new API key for a principal, which keeps its id, role, scopes and history. The old key works until the overlap ends.',
  set: 'admin',
  capability: 'admin',
  effect: 'write',
  input: z.strictObject({
    principal_id: principalId(),
    overlap_seconds: z
      .int()
      .min(0)
      .max(90 * SECONDS_A_DAY)
      .default(SECONDS_A_DAY)
      .describe('How long the old key still works. Use 0 for a key that has leaked.'),
    expires_at: field
      .instant()
      .optional()
      .describe('When the new key stops working (ISO 8601). Unchanged if left out.'),
  }),

  async run(call, { principal_id: id, overlap_seconds: overlap, expires_at: expiresAt }) {
    refusePastExpiry(call, expiresAt);
    const key = newApiKey();
    return managePrincipal(call, id, async (tx, principal) => {
      if (isPerson(id)) throw invalid('That person signs in with the identity provider, and has no API key.');
      const status = statusOf(principal, call.now);
      if (status !== 'active') throw invalid(`That principal is ${status}. Issue a new key with create_principal.`);
      const oldKeyEnds = Math.min(call.now + overlap * 1000, principal.expiresAt ?? Infinity, expiresAt ?? Infinity);
      await retireApiKeys(tx, id, oldKeyEnds);
      await addApiKey(tx, id, key);
      if (expiresAt !== undefined) await setPrincipalExpiry(tx, id, expiresAt);
      call.note({ rotated: id, overlap_seconds: overlap });
      return { id, key, expires_at: iso(expiresAt ?? principal.expiresAt), old_key_expires_at: iso(oldKeyEnds) };
    });
  },

  render: ({ id, key, expires_at, old_key_expires_at }, { overlap_seconds }) =>
    lines(
      `Rotated the key of ${id}. The old key ${overlap_seconds > 0 ? `works until ${old_key_expires_at}` : 'no longer works'}.`,
      keyShownOnce(key),
      expires_at && `Expires: ${expires_at}`,
    ),
});
