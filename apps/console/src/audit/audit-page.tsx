import { useState } from 'react';
import { useSession } from '../api/session.ts';
import type { SpaceProps } from '../spaces/space.ts';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { Entries } from './entries.tsx';
import { VerifyCard } from './verify-card.tsx';

export function AuditPage({ space }: SpaceProps) {
  const { role, scopes } = useSession().access;
  const seesAll = scopes === null && (role === 'admin' || role === 'auditor');
  const [user, setUser] = useState(seesAll ? '' : space.user_id);

  return (
    <div className="stack">
      <VerifyCard />
      <Form className="inline-form narrow" onSubmit={(get) => setUser(get('user'))}>
        <Field
          label="Entries about user"
          name="user"
          defaultValue={user}
          placeholder={seesAll ? 'Everyone' : ''}
          required={!seesAll}
        />
        <button type="submit" className="button">
          Filter
        </button>
      </Form>
      <Entries user={user || undefined} />
    </div>
  );
}
