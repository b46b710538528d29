import { factsByIds } from '@vayl/db';
import { correctionOf, type Fact, type Instant, isCurrent, statusAt } from '@vayl/memory';
import { z } from 'zod';
import * as field from '../../arguments/fields.ts';
import { lookUp, spaceOf } from '../../pipeline/call.ts';
import { invalid } from '../../refusal.ts';
import { renderChanges } from '../../replies/changes.ts';
import { inline } from '../../replies/lines.ts';
import { defineTool } from '../../tool.ts';
import { applyMessage } from '../../writing/apply-message.ts';
import { noSuchMemory } from './get-memory.ts';

function updatable(facts: Fact[], id: number, now: Instant): Fact {
  const fact = facts.find((known) => known.id === id);
  if (!fact) throw invalid(noSuchMemory(id));
  if (!isCurrent(fact, now)) {
    throw invalid(
      `#${fact.id} is ${statusAt(fact, now)}, and only a current fact can be updated. history shows the current value of '${fact.subject}'.`,
    );
  }
  if (fact.kind === 'event') {
    throw invalid(
      `#${fact.id} is an event, and events are never replaced. Retract it with forget, then remember the right one.`,
    );
  }
  return fact;
}

export const updateMemory = defineTool({
  name: 'update_memory',
  title: 'Update a memory by id',
  description:
    'Correct one current fact by its id. The old value stays in history and the new one gets a new id. No model is called.',
  set: 'memory',
  capability: 'write',
  effect: 'write',
  openWorld: true,
  input: z.strictObject({
    memory_id: field.memoryId(),
    new_value: field.text(field.LIMITS.value).describe('The value that it should have.'),
    ...field.space,
  }),

  async run(call, args) {
    const target = (facts: Fact[]): Fact => updatable(facts, args.memory_id, call.now);
    const fact = target(await lookUp(call, args, (space) => factsByIds(space, [args.memory_id])));
    return applyMessage(call, {
      space: spaceOf(call, args),
      proposals: [correctionOf(fact, args.new_value, [fact.id])],
      recheck: target,
    });
  },

  render(written, { memory_id: id }) {
    const [change] = written.changes;
    const old = written.mentioned.find((fact) => fact.id === id);
    if (change?.action === 'DEDUP' && change.id === id) return `#${id} already has that value, so nothing changed.`;
    if (change?.action !== 'SUPERSEDE' || !old) return renderChanges(written);
    return `Updated #${id}: '${inline(old.value)}' → '${inline(change.value)}' (now #${change.id}; the old value is kept in history).`;
  },
});
