import type { ReactNode } from 'react';
import { Notice } from './notice.tsx';
import { Skeleton } from './skeleton.tsx';

interface Props<Data> {
  query: { data: Data | undefined; error: Error | null; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** The loading and error states of a read. What was read before stays in view under an error. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: Props<Data>) {
  const retry = (
    <button type="button" className="button" onClick={() => refetch()}>
      Try again
    </button>
  );
  return (
    <>
      {error && (
        <Notice tone="bad" action={retry}>
          {error.message}
        </Notice>
      )}
      {data === undefined ? !error && <Skeleton /> : children(data)}
    </>
  );
}
