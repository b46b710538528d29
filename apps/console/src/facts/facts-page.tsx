import { Search } from 'lucide-react';
import { useState } from 'react';
import type { SpaceProps } from '../spaces/space.ts';
import { Form } from '../ui/form.tsx';
import { ListedFacts } from './listed-facts.tsx';
import { SearchResults } from './search-results.tsx';
import { WithHistory } from './with-history.tsx';

export function FactsPage({ space }: SpaceProps) {
  const [text, setText] = useState('');
  const [searching, setSearching] = useState(false);
  const wanted = text.trim();

  return (
    <WithHistory space={space}>
      {(selection) => (
        <>
          <Form className="search" onSubmit={() => setSearching(wanted !== '')}>
            <Search />
            <input
              type="search"
              aria-label="Search facts"
              placeholder="Filter, or press Enter to search with history"
              value={text}
              onChange={(event) => {
                setText(event.target.value);
                setSearching(false);
              }}
            />
          </Form>
          {searching ? (
            <SearchResults space={space} question={wanted} {...selection} />
          ) : (
            <ListedFacts space={space} filter={wanted} {...selection} />
          )}
        </>
      )}
    </WithHistory>
  );
}
