import { ChevronsUpDown } from 'lucide-react';
import { useState } from 'react';
import type { Space } from '../api/types.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { type SpaceProps, spaceName } from './space.ts';
import { SpaceList } from './space-list.tsx';

export function SpacePicker({ space, onSpace }: SpaceProps) {
  const [open, setOpen] = useState(false);

  function choose(chosen: Space): void {
    onSpace(chosen);
    setOpen(false);
  }

  return (
    <>
      <button type="button" className="space-picker" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="muted">Space</span> <strong className="clip">{spaceName(space)}</strong>
        <ChevronsUpDown />
      </button>
      {open && (
        <Dialog title="Open a space" onClose={() => setOpen(false)}>
          <SpaceList onSpace={choose} />
          <Form onSubmit={(get) => choose({ user_id: get('user'), agent_id: get('agent'), run_id: get('run') })}>
            <div className="fields">
              <Field label="User" name="user" required pattern=".*\S.*" />
              <Field label="Agent" name="agent" placeholder="Optional" />
              <Field label="Run" name="run" placeholder="Optional" />
            </div>
            <div className="actions">
              <button type="submit" className="button">
                Open by name
              </button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
