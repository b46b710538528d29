import { X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTool } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import type { Space } from '../api/types.ts';
import { EraseDialog } from '../privacy/erase-dialog.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { TimelineStep } from './timeline-step.tsx';

export function HistoryPanel({ space, subject, onClose }: { space: Space; subject: string; onClose(): void }) {
  const { can } = useSession();
  const history = useTool('history', { ...space, subject });
  const [erasing, setErasing] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  return (
    <section
      className="card padded stack history"
      aria-label="History"
      onKeyDown={(event) => event.key === 'Escape' && !erasing && onClose()}
    >
      <div className="cluster">
        <h2 ref={heading} tabIndex={-1} className="grow">
          <span className="section-title">History of</span> <code>{subject}</code>
        </h2>
        <IconButton label="Close history" Icon={X} onClick={onClose} />
      </div>
      <Loaded query={history}>
        {({ facts, complete }) =>
          facts.length === 0 ? (
            <p className="muted">Nothing is kept about this subject.</p>
          ) : (
            <>
              <ol className="timeline" aria-label="Newest first">
                {facts.toReversed().map((fact, at) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: the wordings of a refined fact share one id
                  <TimelineStep key={at} fact={fact} subject={subject} />
                ))}
              </ol>
              {!complete && <p className="muted small">Older steps are left out. An export has them all.</p>}
              {can('delete') && (
                <button type="button" className="button wary" onClick={() => setErasing(true)}>
                  Erase this subject…
                </button>
              )}
            </>
          )
        }
      </Loaded>
      {erasing && (
        <EraseDialog
          name={subject}
          loses="Every value that this subject has had in this space is erased, with the text that quotes them."
          erase={(vayl) => vayl.call('delete', { ...space, subject })}
          onClose={() => setErasing(false)}
        />
      )}
    </section>
  );
}
