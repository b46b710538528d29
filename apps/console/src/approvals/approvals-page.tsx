import { CheckCheck } from 'lucide-react';
import { useChange, usePages } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import type { SpaceProps } from '../spaces/space.ts';
import { Empty } from '../ui/empty.tsx';
import { Failure } from '../ui/failure.tsx';
import { LoadMore } from '../ui/load-more.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';
import { OtherSpaces } from './other-spaces.tsx';
import { Proposal } from './proposal.tsx';

interface Decision {
  tool: 'confirm_change' | 'reject_change';
  id: number;
}

export function ApprovalsPage({ space, onSpace }: SpaceProps) {
  const { can } = useSession();
  const query = usePages('pending_changes', space);
  const decide = useChange((vayl, { tool, id }: Decision) => vayl.call(tool, { ...space, memory_id: id }));
  const busy = decide.isPending || query.isFetching;

  // The next change slides under the pointer, so the second half of a double click must not decide it.
  const button = (label: string, look: string, decision: Decision) => (
    <button
      type="button"
      className={look}
      aria-disabled={busy}
      onClick={({ detail: clicks }) => busy || clicks > 1 || decide.mutate(decision)}
    >
      {label}
    </button>
  );

  return (
    <div className="stack">
      <OtherSpaces space={space} onSpace={onSpace} />
      <Failure of={decide} />
      {decide.data && <Notice tone="good">{decide.data.text}</Notice>}
      <Loaded query={query}>
        {({ pages }) => {
          const changes = pages.flatMap((page) => page.changes);
          const gated = changes.filter(({ reason }) => reason === 'gated');
          return (
            <>
              {changes.length === 0 && !query.hasNextPage && (
                <Empty Icon={CheckCheck} title="Nothing is waiting in this space">
                  A change waits here when it is uncertain, comes from an untrusted source, or touches a guarded slot.
                </Empty>
              )}
              {changes.map((change) => (
                <Proposal
                  key={change.id}
                  change={change}
                  together={
                    gated.includes(change)
                      ? gated.filter((other) => other !== change && other.message_id === change.message_id)
                      : []
                  }
                >
                  {can('approve') && button('Reject', 'button', { tool: 'reject_change', id: change.id })}
                  {can('approve') && button('Approve', 'button primary', { tool: 'confirm_change', id: change.id })}
                </Proposal>
              ))}
              <LoadMore query={query} />
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
