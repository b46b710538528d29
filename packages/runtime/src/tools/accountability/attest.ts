import { factsOfSubject, lockSpace } from '@vayl/db';
import { GLOBAL_SCOPE, isCurrent, isWaiting } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { signBeliefs } from '../../audit/beliefs.ts';
import { spaceOf } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { resolveSubject, subjectSpellings } from '../../slots.ts';
import { defineTool } from '../../tool.ts';

const MOST_VALUES = 500;

export const attest = defineTool({
  name: 'attest',
  title: 'Attest a current value',
  description:
    "Sign a statement of a subject's current value, tied to the audit log. Anyone with the public key can check it.",
  set: 'memory',
  capability: 'write',
  effect: 'write',
  input: z.strictObject({ subject: field.subject(), ...field.space }),

  async run(call, args) {
    const subject = resolveSubject(call, args.subject);
    return call.write(async (tx) => {
      const space = lockSpace(tx, spaceOf(call, args));
      const live = (
        await Promise.all(
          subjectSpellings(call, args.subject).map((key) => factsOfSubject(space, key, 'live', MOST_VALUES + 1)),
        )
      ).flat();
      if (live.length > MOST_VALUES) throw invalid(`'${subject}' has over ${MOST_VALUES} values: too many to attest.`);
      const current = live.filter((fact) => isCurrent(fact, call.now)).sort((a, b) => a.id - b.id);
      const pending = live.filter((fact) => isWaiting(fact, call.now)).map(({ id }) => id);
      if (current.length === 0) return { receipt_id: null, subject, facts: [], pending };
      const { id, beliefs } = await signBeliefs(call, space, 'attestation', current);
      return { receipt_id: id, subject, facts: beliefs, pending };
    });
  },

  render({ receipt_id, subject, facts, pending }) {
    if (receipt_id === null) return `Nothing to attest: '${subject}' has no current value.`;
    const values = facts.map(
      ({ value, scope }) => inline(value) + (scope === GLOBAL_SCOPE ? '' : ` (scope: ${scope})`),
    );
    const shown = fitting(values, (value) => value, 0.8);
    return lines(
      `Attestation #${receipt_id}: '${subject}' = ${shown.join('; ')}`,
      shown.length < values.length && `…and ${values.length - shown.length} more, which export_memory has.`,
      `It is signed and tied to the audit log; verify_receipt checks it.`,
      pending.length > 0 && `${pending.length} change(s) to it await approval, and are not attested.`,
    );
  },
});
