import { Waypoints } from 'lucide-react';
import { useState } from 'react';
import { useFacts } from '../facts/use-facts.ts';
import { WithHistory } from '../facts/with-history.tsx';
import type { SpaceProps } from '../spaces/space.ts';
import { Empty } from '../ui/empty.tsx';
import { LoadMore } from '../ui/load-more.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { GraphView } from './graph-view.tsx';
import { layOut } from './layout.ts';

export function GraphPage({ space }: SpaceProps) {
  const query = useFacts(space);
  const [start, setStart] = useState<string | null>(null);

  return (
    <Loaded query={query}>
      {({ pages }) => {
        const facts = pages
          .flatMap((page) => page.facts)
          .filter(({ status, kind }) => status === 'ACTIVE' && kind !== 'note');
        const graph = layOut(facts, space.user_id, start);
        return (
          <WithHistory space={space}>
            {(selection) => (
              <>
                {facts.length === 0 ? (
                  <Empty Icon={Waypoints} title="No facts to link yet">
                    Two facts link when one names what the other is about: Bob owns Billing, and Billing runs on
                    Postgres.
                  </Empty>
                ) : (
                  <>
                    <div className="cluster toolbar">
                      <p className="muted grow">
                        Choose a name to start from it, or a link to see its history.
                        {graph.cut && ` Only ${graph.edges.length} links are drawn at once.`}
                      </p>
                      {start !== null && (
                        <button type="button" className="button" onClick={() => setStart(null)}>
                          Show everything
                        </button>
                      )}
                    </div>
                    <GraphView graph={graph} onStart={setStart} {...selection} />
                  </>
                )}
                <LoadMore query={query} />
              </>
            )}
          </WithHistory>
        );
      }}
    </Loaded>
  );
}
