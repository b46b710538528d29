import { useChange } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';

const EFFECTS = {
  Pause:
    'Every key with the agent role stops writing, and its safety checks block, until you resume. It can still read.',
  Resume: 'Keys with the agent role can write and act again.',
};

export function PauseDialog({
  verb,
  writeActions,
  onClose,
}: {
  verb: 'Pause' | 'Resume';
  writeActions: boolean;
  onClose(): void;
}) {
  const { can } = useSession();
  const enable = useChange((vayl) => vayl.call('configure_workspace', { write_actions: true }));
  const act = useChange(async (vayl, reason: string) => {
    const call =
      verb === 'Pause' ? vayl.call('pause_agent', { reason: reason || undefined }) : vayl.call('resume_agent', {});
    const { text, data } = await call;
    if (data.status === 'done') onClose();
    return text;
  });
  const turnOn = can('admin') && (
    <button type="button" className="button" onClick={() => enable.mutate()}>
      Turn on
    </button>
  );

  return (
    <Dialog title={`${verb} agents`} onClose={onClose}>
      {act.data ? (
        <Notice tone="warn">{act.data}</Notice>
      ) : (
        <Form onSubmit={(get) => act.mutate(get('reason').trim())}>
          <p>{EFFECTS[verb]}</p>
          {verb === 'Pause' && (
            <Field label="Reason" name="reason" maxLength={500} hint="Optional. Other supervisors see it." />
          )}
          {!writeActions && (
            <Notice tone="warn" action={turnOn}>
              This needs write actions, which an admin turns on for the whole workspace. They also let keys with the
              grant send replies.
            </Notice>
          )}
          <Failure of={act.error ? act : enable} />
          <div className="actions">
            <SubmitButton busy={act.isPending || !writeActions}>{verb} now</SubmitButton>
          </div>
        </Form>
      )}
    </Dialog>
  );
}
