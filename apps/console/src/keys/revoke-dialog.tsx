import { useChange } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import type { Principal } from '../api/types.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Failure } from '../ui/failure.tsx';
import { Form } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';

export function RevokeDialog({ principal: { id, name }, onClose }: { principal: Principal; onClose(): void }) {
  const { access } = useSession();
  const revoke = useChange((vayl) => vayl.call('revoke_principal', { principal_id: id }));
  return (
    <Dialog title={`Revoke ${name}`} onClose={onClose}>
      <Form onSubmit={() => revoke.mutate(undefined, { onSuccess: onClose })}>
        <p>Its next request is refused, on every replica. The facts that it stored stay.</p>
        {id === access.id && <Notice tone="warn">You are signed in with this key, and will be signed out.</Notice>}
        <Failure of={revoke} />
        <div className="actions">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <SubmitButton look="danger" busy={revoke.isPending}>
            Revoke key
          </SubmitButton>
        </div>
      </Form>
    </Dialog>
  );
}
