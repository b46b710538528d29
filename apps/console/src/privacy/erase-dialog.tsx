import type { Vayl } from '@vayl/client';
import { useState } from 'react';
import { useChange } from '../api/calls.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';
import { Receipt } from './receipt.tsx';

interface Props {
  /** The user or subject, which must be typed to go ahead. */
  name: string;
  loses: string;
  erase(vayl: Vayl): Promise<{ text: string; data: { receipt_id: number | null } }>;
  onClose(): void;
}

export function EraseDialog({ name, loses, erase, onClose }: Props) {
  const [typed, setTyped] = useState('');
  const erasure = useChange(erase);

  return (
    <Dialog title={`Erase ${name}`} onClose={onClose}>
      {erasure.data ? (
        <>
          <Notice tone="plain">{erasure.data.text}</Notice>
          {erasure.data.data.receipt_id !== null && <Receipt id={erasure.data.data.receipt_id} />}
        </>
      ) : (
        <Form onSubmit={() => erasure.mutate()}>
          <p>
            {loses} <strong>This cannot be undone.</strong>
          </p>
          <Field label={`Type ${name} to confirm`} value={typed} onChange={(event) => setTyped(event.target.value)} />
          <Failure of={erasure} />
          <div className="actions">
            <SubmitButton look="danger" busy={typed !== name || erasure.isPending}>
              Erase for good
            </SubmitButton>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
