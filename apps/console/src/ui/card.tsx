import { type ReactNode, useId } from 'react';

interface Props {
  title: string;
  summary?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, summary, action, children }: Props) {
  const id = useId();
  return (
    <section className="card padded stack" aria-labelledby={id}>
      <div className="cluster">
        <div className="card-title">
          <h2 id={id}>{title}</h2>
          {summary && <p className="muted">{summary}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
