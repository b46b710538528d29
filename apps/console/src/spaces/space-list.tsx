import { useTool } from '../api/calls.ts';
import { Badge } from '../ui/badge.tsx';
import { counted } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Time } from '../ui/time.tsx';
import { type SpaceProps, spaceKey, spaceName } from './space.ts';

export function SpaceList({ onSpace }: Pick<SpaceProps, 'onSpace'>) {
  return (
    <Loaded query={useTool('list_spaces', {})}>
      {({ spaces, complete }) => (
        <>
          <p className="muted">
            {spaces.length === 0 && 'Nothing has been stored yet. Name a space to start one.'}
            {spaces.length > 0 && 'The most recently written come first.'}
            {!complete && ' Open an older one by name.'}
          </p>
          <ul className="card rows space-list">
            {spaces.map((space) => (
              <li key={spaceKey(space)}>
                <button type="button" className="row" onClick={() => onSpace(space)}>
                  <strong className="clip grow">{spaceName(space)}</strong>
                  {space.waiting > 0 && <Badge tone="warn">{space.waiting} waiting</Badge>}
                  <span className="muted small">
                    {counted(space.facts, 'fact')} · <Time at={space.written_at} />
                  </span>
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}
