import { type Policy, type Rules, rankOf, sourceKey } from '@vayl/memory';
import { can } from '../access/caller.ts';
import type { Call } from '../pipeline/call.ts';
import { denied } from '../refusal.ts';
import { slotsOf } from '../slots.ts';

/** The rules for a write from this source. A source with standing is refused to a caller who has no right to it. */
export function rulesFor({ services, tenant, caller }: Call, policy: Policy, source: string | null): Rules {
  const { trustedSources, proposeOnlySources } = services.memory;
  const privileged = trustedSources.has(sourceKey(source)) || rankOf(policy, source) > 0;
  const named = caller.credential === 'key' && sourceKey(caller.name) === sourceKey(source);
  if (privileged && !named && !can(caller, 'approve')) {
    throw denied(
      "a trusted or ranked source may be claimed only by a key of that name, or by one with the 'approve' capability.",
    );
  }
  return { slots: slotsOf(services, tenant), policy, trustedSources, proposeOnlySources };
}
