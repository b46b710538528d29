import { useState } from 'react';
import { useRequest } from '../api/calls.ts';
import { Card } from '../ui/card.tsx';
import { downloadJson } from '../ui/download.ts';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { counted } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';
import { exportUser } from './export-user.ts';

export function ExportCard({ user }: { user: string }) {
  const [records, setRecords] = useState(0);
  const exporting = useRequest(async (vayl, named: string) => {
    setRecords(0);
    downloadJson(`vayl-export-${named}.json`, await exportUser(vayl, named, setRecords));
  });

  return (
    <Card
      title="Export a person"
      summary="One JSON file with their facts, history, messages, decisions, receipts and audit entries."
    >
      <Form className="inline-form narrow" onSubmit={(get) => exporting.mutate(get('user'))}>
        <Field label="User to export" name="user" defaultValue={user} required pattern=".*\S.*" />
        <SubmitButton busy={exporting.isPending}>Export</SubmitButton>
      </Form>
      <Failure of={exporting} />
      {exporting.isPending && <Notice tone="plain">{counted(records, 'record')} so far…</Notice>}
      {exporting.isSuccess && <Notice tone="good">Exported {counted(records, 'record')}.</Notice>}
    </Card>
  );
}
