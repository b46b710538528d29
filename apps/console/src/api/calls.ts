import { useInfiniteQuery, useMutation, useQuery } from '@tanstack/react-query';
import type { ToolArguments, ToolData, ToolName, Vayl } from '@vayl/client';
import { useSession } from './session.ts';

/** The data of a tool that only reads. */
export function useTool<Name extends ToolName>(tool: Name, args: ToolArguments<Name>, enabled = true) {
  const { vayl } = useSession();
  return useQuery<ToolData<Name>>({
    queryKey: [tool, args],
    queryFn: async () => (await vayl.call(tool, args)).data,
    enabled,
  });
}

/** The pages of a tool that continues from a cursor. */
export function usePages<Name extends 'list_memories' | 'pending_changes' | 'audit_log'>(
  tool: Name,
  args: ToolArguments<Name>,
) {
  const { vayl } = useSession();
  return useInfiniteQuery({
    queryKey: [tool, args, 'pages'],
    queryFn: async ({ pageParam }) => (await vayl.call(tool, { ...args, cursor: pageParam })).data,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
  });
}

/** Work that a person starts and that changes nothing. */
export function useRequest<Result, Input = void>(run: (vayl: Vayl, input: Input) => Promise<Result>) {
  const { vayl } = useSession();
  return useMutation({ mutationFn: (input: Input) => run(vayl, input) });
}

/** Work that changes something. What is on screen is then read again, and every other reply is dropped. */
export function useChange<Result, Input = void>(run: (vayl: Vayl, input: Input) => Promise<Result>) {
  const { vayl, cache } = useSession();
  return useMutation({
    mutationFn: (input: Input) => run(vayl, input),
    onSettled() {
      cache.removeQueries({ type: 'inactive' });
      void cache.invalidateQueries();
    },
  });
}
