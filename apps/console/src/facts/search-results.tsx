import { SearchX } from 'lucide-react';
import { useTool } from '../api/calls.ts';
import type { Space } from '../api/types.ts';
import { Empty } from '../ui/empty.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { FactList } from './fact-list.tsx';
import type { Selection } from './with-history.tsx';

export function SearchResults({ space, question, ...selection }: { space: Space; question: string } & Selection) {
  return (
    <Loaded query={useTool('recall', { ...space, question, include_history: true, max_results: 50 })}>
      {({ facts }) =>
        facts.length === 0 ? (
          <Empty Icon={SearchX} title="Nothing matches">
            No current or retired fact of this space is about that. Try other words.
          </Empty>
        ) : (
          <>
            <h2 className="section-title">Best matches, history included</h2>
            <FactList label="Best matches" facts={facts} {...selection} />
          </>
        )
      }
    </Loaded>
  );
}
