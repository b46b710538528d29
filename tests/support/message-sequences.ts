import {
  approve,
  type Change,
  DEFAULT_POLICY,
  Draft,
  decidedWith,
  declaredSlots,
  type Fact,
  indexSlots,
  type Proposal,
  reconcile,
  reject,
  toClaims,
  undoOf,
} from '@vayl/memory';
import * as fc from 'fast-check';

export const SLOTS = [
  { name: 'code', aliases: ['status'], confirm: true },
  { name: 'allergy', multi: true, confirm: 'removal' },
];

const value = fc.constantFrom('red', 'Red', 'red wine', 'green', 'blue');
const fact = fc.record(
  {
    subject: fc.constantFrom('colour', 'colour', 'drink', 'code', 'status', 'allergy'),
    value,
    op: fc.constantFrom('set', 'set', 'set', 'add', 'remove'),
    scope: fc.constantFrom('global', 'global', 'global', 'work'),
    kind: fc.constantFrom('state', 'state', 'state', 'state', 'event'),
    confidence: fc.constantFrom(0.95, 0.95, 0.5),
    replaces: fc.option(value, { freq: 2, nil: undefined }),
  },
  { noNullPrototype: true },
);
const year = fc.constantFrom(undefined, undefined, undefined, '2020-01-01', '2021-01-01', '2022-01-01', '2999-01-01');
const message = fc.record({
  facts: fc.array(fact, { minLength: 1, maxLength: 3 }),
  observed_at: year,
  expires_at: fc.oneof(year, fc.constant(undefined)),
  source: fc.constantFrom(undefined, undefined, 'web'),
});
const followUp = fc.record({ act: fc.constantFrom('confirm_change', 'reject_change', 'undo'), pick: fc.nat(20) });
const step = fc.oneof({ weight: 2, arbitrary: message }, { weight: 1, arbitrary: followUp });

export type Step = typeof step extends fc.Arbitrary<infer Generated> ? Generated : never;
export const sequences = fc.array(step, { minLength: 10, maxLength: 25 });

/** A whole space in memory, behind the pure reconciler. Facts and messages are numbered from 1. */
export function wholeSpace() {
  const slots = indexSlots(declaredSlots.parse(SLOTS));
  const rules = {
    slots,
    policy: DEFAULT_POLICY,
    trustedSources: new Set<string>(),
    proposeOnlySources: new Set(['web']),
  };
  let draft = new Draft([], Date.now());
  let [facts, messages] = [0, 0];

  function say(
    proposals: Proposal[],
    { observed_at, expires_at, source }: Partial<Extract<Step, { facts: unknown }>> = {},
  ) {
    const { now } = draft;
    const origin = {
      principal: 'p',
      source: source ?? null,
      metadata: {},
      readFrom: null,
      now,
      observedAt: observed_at ? Date.parse(observed_at) : now,
      expiresAt: expires_at ? Date.parse(expires_at) : null,
    };
    return reconcile(
      draft,
      { id: ++messages, origin, claims: toClaims(proposals, origin, slots) },
      rules,
      () => ++facts,
    );
  }

  return {
    facts: (): Fact[] => draft.all(),
    take(next: Step): Change[] {
      draft = new Draft(draft.all(), draft.now + 1);
      if ('facts' in next) return say(next.facts, next);
      if (next.act === 'undo') {
        const { proposals, discards } = undoOf((next.pick % (messages + 1)) + 1, draft.all(), draft.now);
        for (const discarded of discards) draft.discard(discarded);
        return say(proposals);
      }
      const waiting = draft.waiting();
      const named = waiting[next.pick % waiting.length];
      const decide = next.act === 'confirm_change' ? approve : reject;
      return (named && decide(draft, decidedWith(named, waiting), { principal: 'p', note: null })) ?? [];
    },
  };
}
