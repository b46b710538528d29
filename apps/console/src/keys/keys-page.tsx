import { Plus } from 'lucide-react';
import { useState } from 'react';
import { useTool } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import type { Principal } from '../api/types.ts';
import { Badge } from '../ui/badge.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { type Column, Table } from '../ui/table.tsx';
import { Time } from '../ui/time.tsx';
import { IssueDialog } from './issue-dialog.tsx';
import { RevokeDialog } from './revoke-dialog.tsx';

const when = (at: string | null) => <span className="muted whole">{at ? <Time at={at} /> : 'Never'}</span>;

export function KeysPage() {
  const { access } = useSession();
  const query = useTool('list_principals', {});
  const [issuing, setIssuing] = useState(false);
  const [revoking, setRevoking] = useState<Principal | null>(null);

  const revoke = (principal: Principal) => (
    <button
      type="button"
      className="button wary"
      aria-label={`Revoke ${principal.name}`}
      onClick={() => setRevoking(principal)}
    >
      Revoke
    </button>
  );
  const columns: Column<Principal>[] = [
    [
      'Name',
      ({ id, name, tenant }) => (
        <>
          <strong>{name}</strong> {id === access.id && <Badge tone="accent">You</Badge>}
          <code className="muted block">{tenant === access.tenant ? id : `${id} in ${tenant}`}</code>
        </>
      ),
    ],
    [
      'Role',
      ({ role, grants }) => (
        <>
          <span className="whole">{role}</span> <span className="muted small block">{grants.join(', ')}</span>
        </>
      ),
    ],
    ['Users', ({ scopes }) => scopes?.join(', ') ?? <span className="muted">All</span>],
    ['Last used', ({ last_used_at }) => when(last_used_at)],
    ['Expires', ({ expires_at }) => when(expires_at)],
    ['Access', (principal) => (principal.status === 'active' ? revoke(principal) : <Badge>{principal.status}</Badge>)],
  ];

  return (
    <div className="stack">
      <div className="cluster">
        <p className="muted card-title">A key is shown once, when it is issued. Only its hash is stored.</p>
        <button type="button" className="button primary" onClick={() => setIssuing(true)}>
          <Plus /> Issue a key
        </button>
      </div>
      <Loaded query={query}>
        {({ principals }) => (
          <div className="card">
            <Table label="Principals" rows={principals} rowKey={({ id }) => id} columns={columns} />
          </div>
        )}
      </Loaded>
      {issuing && <IssueDialog onClose={() => setIssuing(false)} />}
      {revoking && <RevokeDialog principal={revoking} onClose={() => setRevoking(null)} />}
    </div>
  );
}
