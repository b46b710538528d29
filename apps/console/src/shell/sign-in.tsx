import { useTransition } from 'react';
import { Field } from '../ui/field.tsx';
import { Form } from '../ui/form.tsx';
import { Notice } from '../ui/notice.tsx';
import { SubmitButton } from '../ui/submit-button.tsx';
import logo from './logo.svg';

export function SignIn({ problem, onSubmit }: { problem: string | null; onSubmit(key: string): Promise<void> }) {
  const [busy, start] = useTransition();
  return (
    <main className="sign-in">
      <img src={logo} alt="" width={44} height={44} />
      <h1>Sign in to Vayl</h1>
      <p className="muted">See what your agents remember, and decide what changes.</p>
      <div className="card padded">
        <Form onSubmit={(get) => start(() => onSubmit(get('key').trim()))}>
          <Field
            label="API key"
            name="key"
            type="password"
            autoComplete="off"
            placeholder="vayl_sk_…"
            hint="It is kept for this tab only."
            required
            autoFocus
          />
          {problem && !busy && <Notice tone="bad">{problem}</Notice>}
          <SubmitButton busy={busy}>Sign in</SubmitButton>
        </Form>
      </div>
      <p className="muted small">
        No key yet? Run this on the server:
        <code>{`vayl call create_principal '{"name": "me", "role": "admin"}'`}</code>
      </p>
    </main>
  );
}
