import { useState } from 'react';
import { useChange } from '../api/calls.ts';
import type { Principal } from '../api/types.ts';
import { Choice } from '../ui/choice.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form, type Values } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';

type Role = Principal['role'];

const ROLES: Record<Role, string> = {
  agent: 'Reads and writes memory.',
  viewer: 'Reads memory, and changes nothing.',
  member: 'Reads and writes, approves changes and erases subjects.',
  auditor: 'Verifies the log and receipts, and never sees memory text.',
  admin: 'Does everything, for every user of the tenant.',
};

export function IssueDialog({ onClose }: { onClose(): void }) {
  const [role, setRole] = useState<Role>('agent');
  const issue = useChange((vayl, get: Values) =>
    vayl.call('create_principal', {
      name: get('name'),
      role,
      kind: role === 'agent' ? 'agent' : 'human',
      scopes: get('scopes'),
      grants: get('grants'),
      // A day with a time and no zone is read as local.
      expires_at: get('expires') ? new Date(`${get('expires')}T23:59:59`).toISOString() : undefined,
    }),
  );

  return (
    <Dialog title="Issue a key" onClose={onClose}>
      {issue.data ? (
        <>
          <Notice tone="warn">Copy the key for {issue.data.data.name} now. It is not shown again.</Notice>
          <Copyable name="the key" text={issue.data.data.key} />
        </>
      ) : (
        <Form onSubmit={(get) => issue.mutate(get)}>
          <Field label="Name" name="name" placeholder="support-bot" required />
          <div className="field">
            <Choice label="Role" options={Object.keys(ROLES) as Role[]} value={role} onChange={setRole} />
            <p className="muted small">{ROLES[role]}</p>
          </div>
          <div className="fields">
            {role !== 'admin' && (
              <Field label="Only these users" name="scopes" placeholder="alice, bob" hint="Blank allows all." />
            )}
            <Field label="Last day" name="expires" type="date" hint="Blank never expires." />
          </div>
          {role !== 'admin' && (
            <label className="cluster">
              <input type="checkbox" name="grants" value="assistant:read,assistant:write" />
              <span className="grow">Grant the workspace tools, as far as the role allows</span>
            </label>
          )}
          <Failure of={issue} />
          <div className="actions">
            <SubmitButton busy={issue.isPending}>Issue key</SubmitButton>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
