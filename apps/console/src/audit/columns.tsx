import type { ToolData } from '@vayl/client';
import { spaceName } from '../spaces/space.ts';
import { Badge } from '../ui/badge.tsx';
import type { Column } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';

type Entry = ToolData<'audit_log'>['entries'][number];

function detailOf({ facts, detail }: Entry): string {
  if (facts.length > 0) return facts.map(({ subject, value }) => `${subject} = ${value}`).join('; ');
  return Object.entries(detail ?? {})
    .filter(([name, value]) => name !== 'digest' && `${value ?? ''}` !== '')
    .map(([name, value]) => `${name}: ${value}`)
    .join(' · ');
}

const actionOf = ({ action, outcome, authentic }: Entry) => (
  <>
    <code className="whole">{action}</code> {outcome !== 'ok' && <Badge tone="warn">{outcome}</Badge>}{' '}
    {!authentic && <Badge tone="bad">Forged or edited</Badge>}
  </>
);

/** Of an erased user, only the keyed hash is left. */
function spaceOf({ space, user, user_id }: Entry) {
  if (space) return <bdi className="name">{spaceName(space)}</bdi>;
  if (user_id !== null) return <bdi className="name">{user_id}</bdi>;
  return user && <code className="muted whole">{user.slice(0, 8)}</code>;
}

export const columnsOf = (nameOf: (principal: string) => string): Column<Entry>[] => [
  ['Time', ({ at }) => <span className="muted">{at && <Time at={at} exact />}</span>],
  ['Action', actionOf],
  ['Who', ({ principal }) => <bdi className="name">{nameOf(principal)}</bdi>],
  ['Space', spaceOf],
  ['Detail', (entry) => detailOf(entry) && <bdi className="muted clamp">{detailOf(entry)}</bdi>],
];
