import type { ReactNode } from 'react';

/** The value of a field by its name, or '' if it has none. */
export type Values = (name: string) => string;

interface Props {
  className?: string;
  onSubmit(get: Values, form: HTMLFormElement): void;
  children: ReactNode;
}

export function Form({ className = 'stack', onSubmit, children }: Props) {
  return (
    <form
      className={className}
      autoComplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        onSubmit((name) => String(values.get(name) ?? ''), event.currentTarget);
      }}
    >
      {children}
    </form>
  );
}
