import { useState } from 'react';
import { Card } from '../ui/card.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { Receipt } from './receipt.tsx';

export function ReceiptCard() {
  const [id, setId] = useState<number | null>(null);
  return (
    <Card title="Find a receipt" summary="Verify an earlier erasure or attestation, and download its receipt.">
      <Form className="inline-form narrow" onSubmit={(get) => setId(Number(get('id')))}>
        <Field label="Receipt number" name="id" type="number" min={1} required />
        <button type="submit" className="button">
          Verify
        </button>
      </Form>
      {id !== null && <Receipt id={id} />}
    </Card>
  );
}
