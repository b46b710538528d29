import { useSession } from '../api/session.ts';
import { WithHistory } from '../facts/with-history.tsx';
import type { SpaceProps } from '../spaces/space.ts';
import { RecallCard } from './recall-card.tsx';
import { RememberCard } from './remember-card.tsx';

export function PlaygroundPage({ space }: SpaceProps) {
  const { can } = useSession();
  return (
    <WithHistory space={space}>
      {(selection) => (
        <div className="columns">
          {can('write') && <RememberCard space={space} />}
          <RecallCard space={space} {...selection} />
        </div>
      )}
    </WithHistory>
  );
}
