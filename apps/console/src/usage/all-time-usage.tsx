import { useTool } from '../api/calls.ts';
import { Loaded } from '../ui/loaded.tsx';
import { Breakdown } from './breakdown.tsx';
import { Figures } from './figures.tsx';

export function AllTimeUsage() {
  return (
    <Loaded query={useTool('stats', {})}>
      {(stats) =>
        stats.scoped ? (
          <p className="muted">
            The totals cover every user, and this key is scoped. With the <code>assistant:read</code> grant it sees the
            usage of its own users.
          </p>
        ) : (
          <>
            <p className="muted">
              These are all-time totals. A key with the <code>assistant:read</code> grant also sees them over time.
            </p>
            <Figures
              figures={{
                Calls: stats.calls,
                Errors: stats.errors,
                'Tokens in': stats.tokens.input,
                'Tokens out': stats.tokens.output,
              }}
            />
            <Breakdown tools={stats.tools} actions={stats.actions} />
          </>
        )
      }
    </Loaded>
  );
}
