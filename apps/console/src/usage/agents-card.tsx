import { useTool } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import { Card } from '../ui/card.tsx';
import { counted } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Notice } from '../ui/notice.tsx';
import { Time } from '../ui/time.tsx';
import { PauseControl } from './pause-control.tsx';

export function AgentsCard() {
  const { access, can } = useSession();
  const mayPause = can('write', 'assistant:write') && access.scopes === null && access.role !== 'agent';
  return (
    <Loaded query={useTool('get_tenant_overview', {})}>
      {({ paused, write_actions, customers, facts, open_escalations }) => (
        <Card
          title={paused ? 'Agents are paused' : 'Agents are running'}
          summary={`${counted(facts, 'fact')} about ${counted(customers, 'user')}, and ${counted(open_escalations, 'change')} waiting.`}
          action={mayPause && <PauseControl paused={paused !== null} writeActions={write_actions} />}
        >
          {paused && (
            <Notice tone="warn">
              Paused <Time at={paused.at} />
              {paused.reason && `: “${paused.reason}”`}. Agent keys cannot write or pass a safety check.
            </Notice>
          )}
        </Card>
      )}
    </Loaded>
  );
}
