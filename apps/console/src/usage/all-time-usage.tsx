import { useTool } from '../api/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Breakdown } from './breakdown.tsx';
import { Figures } from './figures.tsx';

export function AllTimeUsage() {
  return (
    <Loaded query={useTool('stats', {})}>
      {({ calls, errors, tokens, tools, actions }) => (
        <>
          <p className="muted">
            These are all-time totals. A key with the <code>assistant:read</code> grant also sees them over time.
          </p>
          <Figures figures={{ Calls: calls, Errors: errors, 'Tokens in': tokens.input, 'Tokens out': tokens.output }} />
          <Breakdown tools={tools} actions={actions} />
        </>
      )}
    </Loaded>
  );
}
