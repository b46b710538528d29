import type { ReactNode } from 'react';

interface Props {
  busy: boolean;
  look?: 'primary' | 'danger' | 'quiet';
  children: ReactNode;
}

/** While busy it refuses a second submission, but is not `disabled`, which would drop the keyboard's focus. */
export function SubmitButton({ busy, look = 'primary', children }: Props) {
  return (
    <button
      type="submit"
      className={`button ${look}`}
      aria-disabled={busy}
      onClick={(event) => busy && event.preventDefault()}
    >
      {children}
    </button>
  );
}
