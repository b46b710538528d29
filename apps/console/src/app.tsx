import { QueryClientProvider } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { closeSession, keptKey, openSession, type Session, SessionContext } from './api/session.ts';
import { Shell } from './shell/shell.tsx';
import { SignIn } from './shell/sign-in.tsx';
import { Skeleton } from './ui/skeleton.tsx';

type State = { session: Session } | { problem: string | null } | 'resuming';

export function App() {
  const [state, setState] = useState<State>(keptKey() ? 'resuming' : { problem: null });

  function signOut(problem: string | null): void {
    closeSession();
    setState({ problem });
  }

  const signIn = (key: string): Promise<void> =>
    openSession(key, signOut).then(
      (session) => setState({ session }),
      (error: Error) => setState({ problem: error.message }),
    );

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a page load resumes a session
  useEffect(() => {
    const key = keptKey();
    if (key) void signIn(key);
  }, []);

  if (state === 'resuming') return <Skeleton />;
  if ('problem' in state) return <SignIn problem={state.problem} onSubmit={signIn} />;
  return (
    <SessionContext value={state.session}>
      <QueryClientProvider client={state.session.cache}>
        <Shell />
      </QueryClientProvider>
    </SessionContext>
  );
}
