import { Contrast, LogOut } from 'lucide-react';
import { Fragment } from 'react';
import { useSession } from '../api/session.ts';
import { useWaitingSpaces } from '../spaces/space.ts';
import { Badge } from '../ui/badge.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import logo from './logo.svg';
import type { Page } from './pages.ts';
import { switchTheme } from './theme.ts';

export function Sidebar({ pages, open }: { pages: Page[]; open: Page }) {
  const { access, signOut } = useSession();
  const { data } = useWaitingSpaces();
  const waiting = data?.spaces.reduce((sum, space) => sum + space.waiting, 0) ?? 0;

  return (
    <header className="sidebar">
      <div className="brand">
        <img src={logo} alt="" width={26} height={26} />
        <strong>Vayl</strong>
        <span className="muted clip" title="Tenant">
          {access.tenant}
        </span>
      </div>
      <nav aria-label="Pages">
        {pages.map(({ id, title, group, Icon }, at) => (
          <Fragment key={id}>
            {group !== pages[at - 1]?.group && <p>{group}</p>}
            <a href={`#/${id}`} aria-current={id === open.id ? 'page' : undefined}>
              <Icon />
              <span className="grow">{title}</span>
              {id === 'approvals' && waiting > 0 && (
                <Badge tone="warn">{`${waiting}${data?.complete ? '' : '+'}`}</Badge>
              )}
            </a>
          </Fragment>
        ))}
      </nav>
      <div className="account">
        <div className="grow">
          <strong className="clip">{access.name}</strong>
          <span className="muted small">{access.role}</span>
        </div>
        <IconButton label="Switch between light and dark" Icon={Contrast} onClick={switchTheme} />
        <IconButton label="Sign out" Icon={LogOut} onClick={() => signOut(null)} />
      </div>
    </header>
  );
}
