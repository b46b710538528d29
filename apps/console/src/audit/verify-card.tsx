import { useRequest } from '../api/calls.ts';
import { Card } from '../ui/card.tsx';
import { Copyable } from '../ui/copyable.tsx';
import { Failure } from '../ui/failure.tsx';
import { Form } from '../ui/form.tsx';
import { number } from '../ui/format.ts';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';

export function VerifyCard() {
  const verify = useRequest(async (vayl) => (await vayl.call('verify_audit', {})).data);
  const verdict = verify.data;
  return (
    <Card
      title="Integrity"
      summary="Check that no entry was edited, removed, reordered or forged."
      action={
        <Form onSubmit={() => verify.mutate()}>
          <SubmitButton busy={verify.isPending}>Verify the log</SubmitButton>
        </Form>
      }
    >
      <Failure of={verify} />
      {verdict &&
        (verdict.intact ? (
          <Notice tone="good">Intact: {number(verdict.size)} entries match the signed checkpoint.</Notice>
        ) : (
          <Notice tone="bad">
            Broken at entry {verdict.seq}: {verdict.reason}.
          </Notice>
        ))}
      {verdict?.checkpoint && (
        <details>
          <summary>Keep this checkpoint elsewhere, to detect a rollback later</summary>
          <Copyable name="the checkpoint" text={verdict.checkpoint} />
        </details>
      )}
    </Card>
  );
}
