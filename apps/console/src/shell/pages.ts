import {
  ChartColumn,
  FlaskConical,
  Inbox,
  KeyRound,
  Layers,
  type LucideIcon,
  ScrollText,
  ShieldCheck,
  Waypoints,
} from 'lucide-react';
import { type ComponentType, useSyncExternalStore } from 'react';
import type { Permission } from '../api/session.ts';
import { ApprovalsPage } from '../approvals/approvals-page.tsx';
import { AuditPage } from '../audit/audit-page.tsx';
import { FactsPage } from '../facts/facts-page.tsx';
import { GraphPage } from '../graph/graph-page.tsx';
import { KeysPage } from '../keys/keys-page.tsx';
import { PlaygroundPage } from '../playground/playground-page.tsx';
import { PrivacyPage } from '../privacy/privacy-page.tsx';
import type { SpaceProps } from '../spaces/space.ts';
import { UsagePage } from '../usage/usage-page.tsx';

export interface Page {
  id: string;
  title: string;
  summary: string;
  /** Pages about memory show one space. */
  group: 'Memory' | 'Workspace';
  needs: Permission;
  Icon: LucideIcon;
  View: ComponentType<SpaceProps>;
}

export const PAGES: Page[] = [
  {
    id: 'facts',
    title: 'Facts',
    summary: 'What is true now, and how it came to be.',
    group: 'Memory',
    needs: 'read',
    Icon: Layers,
    View: FactsPage,
  },
  {
    id: 'graph',
    title: 'Graph',
    summary: 'How the current facts link one thing to the next.',
    group: 'Memory',
    needs: 'read',
    Icon: Waypoints,
    View: GraphPage,
  },
  {
    id: 'playground',
    title: 'Playground',
    summary: 'Talk to this space as an agent would. What you store here is real.',
    group: 'Memory',
    needs: 'read',
    Icon: FlaskConical,
    View: PlaygroundPage,
  },
  {
    id: 'approvals',
    title: 'Approvals',
    summary: 'Changes that wait for a person. The current value stands until then.',
    group: 'Memory',
    needs: 'read',
    Icon: Inbox,
    View: ApprovalsPage,
  },
  {
    id: 'usage',
    title: 'Usage',
    summary: 'What your agents have been doing.',
    group: 'Workspace',
    needs: 'verify',
    Icon: ChartColumn,
    View: UsagePage,
  },
  {
    id: 'audit',
    title: 'Audit log',
    summary: 'Every call, reads and refusals included, in a signed log.',
    group: 'Workspace',
    needs: 'verify',
    Icon: ScrollText,
    View: AuditPage,
  },
  {
    id: 'privacy',
    title: 'Privacy',
    summary: 'Answer a request for access or erasure, with proof.',
    group: 'Workspace',
    needs: 'verify',
    Icon: ShieldCheck,
    View: PrivacyPage,
  },
  {
    id: 'keys',
    title: 'Keys',
    summary: 'Who may call this server, and as what.',
    group: 'Workspace',
    needs: 'admin',
    Icon: KeyRound,
    View: KeysPage,
  },
];

function onNavigation(notify: () => void): () => void {
  addEventListener('hashchange', notify);
  return () => removeEventListener('hashchange', notify);
}

/** The address names the page and nothing else, so no user or subject reaches the browser's history. */
export function useOpenPage(pages: Page[]): Page | undefined {
  const hash = useSyncExternalStore(onNavigation, () => location.hash);
  return pages.find(({ id }) => hash === `#/${id}`) ?? pages[0];
}
