import { useSession } from '../api/session.ts';
import { AgentsCard } from './agents-card.tsx';
import { AllTimeUsage } from './all-time-usage.tsx';
import { RecentUsage } from './recent-usage.tsx';

export function UsagePage() {
  const { can } = useSession();
  return (
    <div className="stack">
      {can('read', 'assistant:read') && <AgentsCard />}
      {can('assistant:read') ? <RecentUsage /> : <AllTimeUsage />}
    </div>
  );
}
