import { RefreshCw } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { useSession } from '../api/session.ts';
import { spaceKey, useOpenSpace } from '../spaces/space.ts';
import { SpacePicker } from '../spaces/space-picker.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Skeleton } from '../ui/skeleton.tsx';
import { PAGES, useOpenPage } from './pages.ts';
import { Sidebar } from './sidebar.tsx';

export function Shell() {
  const { can, cache } = useSession();
  const pages = PAGES.filter(({ needs }) => can(needs));
  const page = useOpenPage(pages);
  const [space, onSpace] = useOpenSpace();
  const heading = useRef<HTMLHeadingElement>(null);

  // The keyboard and a screen reader follow to the new page, past the navigation.
  useEffect(() => {
    document.title = `${page?.title} · Vayl`;
    heading.current?.focus();
  }, [page]);

  if (!page) return null;
  return (
    <div className="shell">
      <Sidebar pages={pages} open={page} />
      <main>
        <header className="page-header">
          <div className="grow">
            <h1 ref={heading} tabIndex={-1}>
              {page.title}
            </h1>
            <p className="muted">{page.summary}</p>
          </div>
          {space && page.group === 'Memory' && <SpacePicker space={space} onSpace={onSpace} />}
          <IconButton label="Refresh" Icon={RefreshCw} onClick={() => cache.invalidateQueries()} />
        </header>
        {space ? <page.View key={spaceKey(space)} space={space} onSpace={onSpace} /> : <Skeleton />}
      </main>
    </div>
  );
}
