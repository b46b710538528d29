import { useState } from 'react';
import { Card } from '../ui/card.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { EraseDialog } from './erase-dialog.tsx';

export function EraseCard() {
  const [user, setUser] = useState<string | null>(null);
  return (
    <Card title="Erase a person" summary="Removes all their memory for good, and gives you a signed receipt.">
      <Form className="inline-form narrow" onSubmit={(get) => setUser(get('user'))}>
        <Field label="User to erase" name="user" required pattern=".*\S.*" />
        <button type="submit" className="button wary">
          Erase…
        </button>
      </Form>
      {user !== null && (
        <EraseDialog
          name={user}
          loses="Every fact and message of this user is erased, in every space, and their encryption key is destroyed."
          erase={(vayl) => vayl.call('delete_all', { user_id: user })}
          onClose={() => setUser(null)}
        />
      )}
    </Card>
  );
}
