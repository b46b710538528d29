import { iso } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { beliefLines, beliefsIn } from '../../audit/beliefs.ts';
import { checkReceipt, standing } from '../../audit/check-receipt.ts';
import { inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

const TEXTS = { action_summary: 'Action', question: 'Question', answer: 'Answer then' };
const LONGEST_TEXT = field.LIMITS.question;

export const explainDecision = defineTool({
  name: 'explain_decision',
  title: 'Explain a decision',
  description: 'Show a recorded decision, the beliefs of that moment, and whether its signature holds.',
  set: 'memory',
  capability: 'verify',
  effect: 'read',
  input: z.strictObject({
    decision_id: field.id('The number that record_decision gave.'),
    user_id: field.space.user_id,
  }),

  async run(call, { decision_id, user_id }) {
    call.note({ decision: decision_id });
    const checked = await checkReceipt(call, 'decisions', decision_id, [user_id]);
    return checked ? { ...checked, beliefs: beliefsIn(checked.receipt) } : { valid: false, receipt: null };
  },

  render(checked, { decision_id }) {
    if (!checked.receipt) return `No decision #${decision_id} for this user.`;
    const { payload, disclosed } = checked.receipt;
    const verdict = `${checked.valid ? '✓ VALID' : '⚠ INVALID'}: ${standing(checked)}`;
    if (!checked.valid) return lines(`Decision #${decision_id}`, verdict);
    const texts = Object.entries(TEXTS).flatMap(([name, label]) => {
      const part = disclosed?.[name];
      return part ? `${label}: ${inline(String(part.value ?? "I don't know."), LONGEST_TEXT)}` : [];
    });
    return lines(
      `Decision #${decision_id}, recorded ${iso(payload.at)} by ${payload.principal}`,
      texts,
      checked.beliefs.length > 0 && ['Believed at that moment:', beliefLines(checked.beliefs)],
      !disclosed && `It consulted ${(payload.facts as number[]).length} fact(s). Seeing its text takes 'read'.`,
      checked.erased > 0 && `${checked.erased} part(s) of it have been erased since.`,
      verdict,
    );
  },
});
