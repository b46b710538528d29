import { ScrollText } from 'lucide-react';
import { usePages, useTool } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import { Empty } from '../ui/empty.tsx';
import { LoadMore } from '../ui/load-more.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { Table } from '../ui/table.tsx';
import { columnsOf } from './columns.tsx';

export function Entries({ user }: { user: string | undefined }) {
  const { access, can } = useSession();
  const query = usePages('audit_log', { user_id: user });
  const principals = useTool('list_principals', {}, can('admin')).data?.principals ?? [];
  const nameOf = (id: string): string => [access, ...principals].find((one) => one.id === id)?.name ?? id;

  return (
    <Loaded query={query}>
      {({ pages }) => {
        const entries = pages.flatMap((page) => page.entries);
        return entries.length === 0 ? (
          <Empty Icon={ScrollText} title="No entries">
            No call has named this user.
          </Empty>
        ) : (
          <>
            <div className="card">
              <Table label="Audit entries" rows={entries} rowKey={({ id }) => id} columns={columnsOf(nameOf)} />
            </div>
            <LoadMore query={query} />
          </>
        );
      }}
    </Loaded>
  );
}
