import { DEFAULT_POLICY, type DeclaredSlot, Draft, indexSlots, reconcile, toClaims } from '@vayl/memory';
import type { Reader, Reading } from '@vayl/models';

export const NOW = Date.UTC(2026, 5, 10);

/** A space held in memory, with the real reconciler behind the reader. */
export function readerSpace(reader: Reader, declared: DeclaredSlot[] = []) {
  const slots = indexSlots(declared);
  const none = new Set<string>();
  const rules = { slots, policy: DEFAULT_POLICY, trustedSources: none, proposeOnlySources: none };
  let draft = new Draft([], NOW);
  let ids = 0;
  return {
    facts: () => draft.all(),
    current: () => draft.current().map(({ subject, value }) => `${subject} = ${value}`),
    async say(text: string, intent: Reading['intent'] = 'remember') {
      const now = draft.now + 1;
      const find = async () => draft.current().map((fact) => ({ ...fact, similarity: null }));
      const read = await reader.read({ text, intent, observedAt: now, speaker: null, slots, find, mentions: find });
      const origin = {
        principal: 'p',
        source: null,
        metadata: {},
        observedAt: now,
        expiresAt: null,
        now,
        readFrom: text,
      };
      draft = new Draft(draft.all(), now);
      const claims = toClaims(read.proposals, origin, slots);
      return {
        ...read,
        actions: reconcile(draft, { id: now, origin, claims }, rules, () => ++ids).map((c) => c.action),
      };
    },
  };
}
