import type { ToolData } from '@vayl/client';
import { useState } from 'react';
import { useRequest } from '../api/calls.ts';
import type { Space } from '../api/types.ts';
import { FactList } from '../facts/fact-list.tsx';
import type { Selection } from '../facts/with-history.tsx';
import { Card } from '../ui/card.tsx';
import { Choice } from '../ui/choice.tsx';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { counted } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';
import { RawReply } from './raw-reply.tsx';

const MODES = ['Current', 'With history', 'Follow links'] as const;

export function RecallCard({ space, ...selection }: { space: Space } & Selection) {
  const [mode, setMode] = useState<(typeof MODES)[number]>('Current');
  const recall = useRequest(
    (vayl, question: string): Promise<{ text: string; data: ToolData<'recall'> }> =>
      mode === 'Follow links'
        ? vayl.call('recall_related', { ...space, question })
        : vayl.call('recall', { ...space, question, include_history: mode === 'With history' }),
  );
  const { text = '', data } = recall.data ?? {};

  return (
    <Card title="Recall" summary="Ask a question, and see the facts behind the answer.">
      <Form className="inline-form" onSubmit={(get) => recall.mutate(get('question'))}>
        <Field label="Question" name="question" placeholder="What do we use for state?" required />
        <SubmitButton busy={recall.isPending}>Recall</SubmitButton>
      </Form>
      <Choice label="What to answer from" options={MODES} value={mode} onChange={setMode} />
      <Failure of={recall} />
      <div className="stack" aria-live="polite">
        {data && (
          <>
            <p className={`answer ${data.answer === null ? 'plain' : 'accent'}`}>{data.answer ?? 'I don’t know.'}</p>
            {data.pending.length > 0 && (
              <Notice tone="warn">
                <a href="#/approvals">{counted(data.pending.length, 'waiting change')}</a> could alter this answer.
              </Notice>
            )}
            {data.facts.length > 0 && <FactList label="Facts behind the answer" facts={data.facts} {...selection} />}
            <RawReply text={text} />
          </>
        )}
      </div>
    </Card>
  );
}
