import { Pause, Play } from 'lucide-react';
import { useState } from 'react';
import { PauseDialog } from './pause-dialog.tsx';

export function PauseControl({ paused, writeActions }: { paused: boolean; writeActions: boolean }) {
  const [asked, setAsked] = useState<'Pause' | 'Resume' | null>(null);
  const verb = paused ? 'Resume' : 'Pause';
  return (
    <>
      <button type="button" className={paused ? 'button primary' : 'button'} onClick={() => setAsked(verb)}>
        {paused ? <Play /> : <Pause />} {verb} agents…
      </button>
      {asked && <PauseDialog verb={asked} writeActions={writeActions} onClose={() => setAsked(null)} />}
    </>
  );
}
