import { type SpaceProps, spaceKey, spaceName, useWaitingSpaces } from '../spaces/space.ts';
import { Badge } from '../ui/badge.tsx';

export function OtherSpaces({ space, onSpace }: SpaceProps) {
  const others = useWaitingSpaces().data?.spaces.filter((other) => spaceKey(other) !== spaceKey(space)) ?? [];
  return (
    others.length > 0 && (
      <div className="cluster">
        <span className="muted">Waiting elsewhere</span>
        {others.map((other) => (
          <button key={spaceKey(other)} type="button" className="button" onClick={() => onSpace(other)}>
            <span className="clip">{spaceName(other)}</span> <Badge tone="warn">{other.waiting}</Badge>
          </button>
        ))}
      </div>
    )
  );
}
