import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Space } from '../api/types.ts';
import { HistoryPanel } from './history-panel.tsx';

export interface Selection {
  /** The subject whose history is open. */
  selected: string | null;
  select(subject: string): void;
}

/** A view of facts, with the history of the chosen subject beside it or, on a narrow screen, in its place. */
export function WithHistory({ space, children }: { space: Space; children(selection: Selection): ReactNode }) {
  const [selected, setSelected] = useState<string | null>(null);
  const opener = useRef<Element | null>(null);

  function select(subject: string): void {
    opener.current = document.activeElement;
    setSelected(subject);
  }

  function close(): void {
    // The opener may be hidden until the panel has gone.
    flushSync(() => setSelected(null));
    if (opener.current instanceof HTMLElement) opener.current.focus();
  }

  return (
    <div className="with-history">
      <div className="stack">{children({ selected, select })}</div>
      {selected !== null && <HistoryPanel key={selected} space={space} subject={selected} onClose={close} />}
    </div>
  );
}
