import { factsByIds } from '@vayl/db';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp } from '../../pipeline/call.ts';
import { REASONS } from '../../replies/changes.ts';
import { viewOf } from '../../replies/fact-view.ts';
import { fitting, inline, lines } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';

/** Another tenant's or space's id gets this too, so that ids reveal nothing. */
export const noSuchMemory = (id: number): string => `No memory with id #${id}.`;

const numbers = (ids: number[]): string => ids.map((id) => `#${id}`).join(', ');

export const getMemory = defineTool({
  name: 'get_memory',
  title: 'Get a memory by id',
  description: 'Show one fact, current or retired, with its status, scope, confidence, source, dates and metadata.',
  set: 'memory',
  capability: 'read',
  effect: 'read',
  input: z.strictObject({ memory_id: field.memoryId(), ...field.space }),

  async run(call, args) {
    const [fact] = await lookUp(call, args, (space) => factsByIds(space, [args.memory_id]));
    call.note({ facts: fact ? [fact.id] : [] });
    return { fact: fact ? viewOf(fact, call.now) : null };
  },

  render({ fact }, { memory_id }) {
    if (!fact) return noSuchMemory(memory_id);
    const metadata = JSON.stringify(fact.metadata);
    // The value gets the room that the metadata leaves.
    const pieces = fact.value.slice(0, field.LIMITS.value).match(/.{1,200}/gsu) ?? [];
    const shown = fitting([metadata, ...pieces], String)
      .slice(1)
      .join('');
    return lines(
      `#${fact.id}  ${fact.subject} = ${inline(shown, shown.length)}`,
      shown !== fact.value && '  (cut; the REST interface and export_memory give it whole)',
      `  status: ${fact.status}${fact.flag ? ` (not applied: ${REASONS[fact.flag]})` : ''}`,
      `  scope: ${fact.scope}`,
      `  confidence: ${fact.confidence}`,
      `  metadata: ${metadata}`,
      `  kind: ${fact.kind}`,
      fact.source !== null && `  source: ${inline(fact.source)}`,
      `  valid: from ${fact.valid_from}${fact.valid_to ? ` to ${fact.valid_to}` : ''}`,
      fact.expires_at && `  expires: ${fact.expires_at}`,
      `  learned: ${fact.learned_at}, in message ${fact.message_id}`,
      fact.replaces.length > 0 && `  replaces: ${numbers(fact.replaces)}`,
      fact.may_replace.length > 0 && `  may replace: ${numbers(fact.may_replace)}`,
    );
  },
});
