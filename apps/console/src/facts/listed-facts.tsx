import { Layers, SearchX } from 'lucide-react';
import { useSession } from '../api/session.ts';
import type { Fact, Space } from '../api/types.ts';
import { Empty } from '../ui/empty.tsx';
import { counted } from '../ui/format.ts';
import { LoadMore } from '../ui/load-more.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { FactList } from './fact-list.tsx';
import { useFacts } from './use-facts.ts';
import type { Selection } from './with-history.tsx';

const plain = (text: string): string => text.toLowerCase().replaceAll('_', ' ');
const bySubject = (a: Fact, b: Fact): number => a.subject.localeCompare(b.subject);

export function ListedFacts({ space, filter, ...selection }: { space: Space; filter: string } & Selection) {
  const { can } = useSession();
  const query = useFacts(space);
  const words = plain(filter).split(' ');
  const matches = ({ subject, value, scope }: Fact): boolean =>
    words.every((word) => plain(`${subject} ${value} ${scope}`).includes(word));

  return (
    <Loaded query={query}>
      {({ pages }) => {
        const live = pages
          .flatMap((page) => page.facts)
          .filter(matches)
          .sort(bySubject);
        const retired = pages.flatMap((page) => page.retired).filter(matches);
        const waiting = live.filter(({ status }) => status !== 'ACTIVE').length;
        const nothing = live.length + retired.length === 0;
        return (
          <>
            {nothing && filter !== '' && (
              <Empty Icon={SearchX} title="No listed fact has those words">
                Press Enter to search the whole space and its history.
              </Empty>
            )}
            {nothing && filter === '' && (
              <Empty Icon={Layers} title="Nothing is remembered here yet">
                Facts appear as your agents store them. {can('write') && <a href="#/playground">Store the first one</a>}
              </Empty>
            )}
            {live.length > 0 && (
              <>
                <h2 className="section-title">
                  {counted(live.length - waiting, 'current fact')}
                  {waiting > 0 && `, ${waiting} waiting`} {query.hasNextPage && 'so far'}
                </h2>
                <FactList label="Facts" facts={live} {...selection} />
              </>
            )}
            <LoadMore query={query} />
            {retired.length > 0 && (
              <>
                <h2 className="section-title">Recently retired</h2>
                <FactList label="Recently retired" facts={retired} {...selection} />
              </>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
