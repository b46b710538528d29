import { useState } from 'react';
import { useTool } from '../api/calls.ts';
import { useSession } from '../api/session.ts';
import type { Space } from '../api/types.ts';

const SPACE = 'vayl.space';

export interface SpaceProps {
  space: Space;
  onSpace(space: Space): void;
}

export const spaceName = ({ user_id, agent_id, run_id }: Space): string =>
  [user_id, agent_id, run_id].filter(Boolean).join(' / ');

/** Two spaces can have the same name, but never the same key. */
export const spaceKey = ({ user_id, agent_id, run_id }: Space): string => JSON.stringify([user_id, agent_id, run_id]);

export const useWaitingSpaces = () => useTool('list_spaces', { only_waiting: true }, useSession().can('read'));

/** The open space: the one chosen in this tab, else the last written to. Null while that is being found. */
export function useOpenSpace(): [Space | null, SpaceProps['onSpace']] {
  const { access, can } = useSession();
  const [space, setSpace] = useState<Space | null>(() => JSON.parse(sessionStorage.getItem(SPACE) ?? 'null'));
  const recent = useTool('list_spaces', {}, space === null && can('read'));

  function open({ user_id, agent_id, run_id }: Space): void {
    const chosen = { user_id, agent_id, run_id };
    sessionStorage.setItem(SPACE, JSON.stringify(chosen));
    setSpace(chosen);
  }

  if (space === null && !recent.isLoading) {
    open(recent.data?.spaces[0] ?? { user_id: access.scopes?.[0] ?? 'default', agent_id: '', run_id: '' });
  }
  return [space, open];
}
