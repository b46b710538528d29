import { useChange } from '../api/calls.ts';
import type { Space } from '../api/types.ts';
import { Card } from '../ui/card.tsx';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';
import { Changes } from './changes.tsx';
import { RawReply } from './raw-reply.tsx';

export function RememberCard({ space }: { space: Space }) {
  const remember = useChange((vayl, text: string) => vayl.call('remember', { ...space, text }));
  return (
    <Card title="Remember" summary="Say something, then say that it changed.">
      <Form
        className="inline-form"
        onSubmit={(get, form) => remember.mutate(get('text'), { onSuccess: () => form.reset() })}
      >
        <Field label="Message" name="text" placeholder="We switched from Redux to Zustand" required />
        <SubmitButton busy={remember.isPending}>Remember</SubmitButton>
      </Form>
      <Failure of={remember} />
      <div className="stack" aria-live="polite">
        {remember.data && (
          <>
            <blockquote>{remember.variables}</blockquote>
            <Changes written={remember.data.data} />
            <RawReply text={remember.data.text} />
          </>
        )}
      </div>
    </Card>
  );
}
