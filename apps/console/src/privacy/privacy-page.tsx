import { useSession } from '../api/session.ts';
import type { SpaceProps } from '../spaces/space.ts';
import { EraseCard } from './erase-card.tsx';
import { ExportCard } from './export-card.tsx';
import { ReceiptCard } from './receipt-card.tsx';

export function PrivacyPage({ space }: SpaceProps) {
  const { can } = useSession();
  return (
    <div className="stack">
      {can('read') && <ExportCard user={space.user_id} />}
      {can('admin') && <EraseCard />}
      <ReceiptCard />
    </div>
  );
}
