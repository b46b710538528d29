import { KINDS, NOTE_SUBJECT, OPS, type Proposal } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { readSpace, spaceOf } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';
import { renderChanges } from '../../replies/changes.ts';
import { defineTool } from '../../tool.ts';
import { applyMessage } from '../../writing/apply-message.ts';
import { readMessage } from '../../writing/read-message.ts';
import { idempotencyOf, replayOf } from '../../writing/replay.ts';

export const statedFact = z.strictObject({
  subject: field.key().describe('A stable snake_case key, such as state_library. Reuse the key of an existing fact.'),
  value: field.text(field.LIMITS.value).describe('The value alone, such as Zustand.'),
  op: z.enum(OPS).default('set').describe('set: the one value. add: an item of a list. remove: it no longer holds.'),
  replaces: field.text(field.LIMITS.value).optional().describe('The old value, if it was named.'),
  entity: field.key().optional().describe('What the fact is about, if not the user: Billing, Bob.'),
  scope: field.key().optional().describe('Where it applies, if not everywhere: web, staging.'),
  kind: z.enum(KINDS).default('state').describe('A state can change; an event happened and is never replaced.'),
  confidence: z.number().min(0).max(1).default(0.95).describe('Under 0.7, a change waits for approval.'),
});

export const remember = defineTool({
  name: 'remember',
  title: 'Remember (extract & reconcile facts)',
  description: `Store something that should still be known later: a decision, preference, setting or change. A new value retires the old one and a removal removes it, so send changes too. History is kept.

Pass the words as \`text\`. If you can, also pass \`facts\`, which are then used as they are:
{"text": "We switched from Redux to Zustand", "facts": [{"subject": "state_library", "value": "Zustand", "replaces": "Redux"}]}
{"text": "Bob is also allergic to latex", "facts": [{"entity": "Bob", "subject": "allergy", "value": "latex", "op": "add"}]}
{"text": "We dropped Sentry", "facts": [{"subject": "error_tracker", "value": "Sentry", "op": "remove"}]}`,
  set: 'memory',
  capability: 'write',
  effect: 'write',
  openWorld: true,
  input: z
    .strictObject({
      text: field.text(field.LIMITS.text).optional().describe('What was said, in plain language.'),
      ...field.space,
      metadata: field.metadata().optional().describe('Kept with each fact, as in {"category": "allergy"}.'),
      source: field.name().optional().describe('Where it came from, such as user, ehr or web.'),
      facts: z
        .array(statedFact)
        .max(field.LIMITS.facts)
        .optional()
        .describe('The facts in the text, if you have read it yourself.'),
      verbatim: z.boolean().default(false).describe('Store the whole text as one note, without reading it.'),
      observed_at: field.instant().optional().describe('When it was said, if not now (ISO 8601).'),
      expires_at: field.instant().optional().describe('When it stops being true (ISO 8601).'),
      conversation_id: field.name().optional().describe('Groups messages into a transcript.'),
      speaker: field.name().optional().describe('Who said it.'),
      idempotency_key: field.name().optional().describe('A retry with the same key within 24 hours writes nothing.'),
    })
    .refine(({ text, facts }) => text !== undefined || facts?.length, {
      path: ['text'],
      message: 'it is required unless facts are given',
    }),

  async run(call, args) {
    const { text = '', facts = [], speaker, observed_at: observedAt = call.now } = args;
    if (args.verbatim && facts.length > 0)
      throw invalid('Pass either verbatim or facts: verbatim stores the text without facts.');
    const space = spaceOf(call, args);
    const idempotency = idempotencyOf(call, args.idempotency_key, args);
    const needsReading = !args.verbatim && facts.length === 0;

    // A retry should not pay for a second reading.
    const replay =
      needsReading && idempotency && (await readSpace(call, args, (open) => replayOf(call, open, idempotency)));
    if (replay) return replay;

    let proposals: Proposal[] = facts;
    if (args.verbatim) proposals = [{ subject: NOTE_SUBJECT, value: text, kind: 'note' }];
    if (needsReading)
      proposals = await readMessage(call, space, { text, intent: 'remember', observedAt, speaker: speaker ?? null });
    return applyMessage(call, {
      space,
      proposals,
      text: args.text,
      readFrom: needsReading ? text : null,
      source: args.source,
      metadata: args.metadata,
      observedAt,
      expiresAt: args.expires_at,
      speaker,
      conversationId: args.conversation_id,
      idempotency,
    });
  },

  render: (written) =>
    renderChanges(written) ||
    'No durable fact found in that text, so nothing was stored. To keep it anyway, pass verbatim: true or facts.',
});
