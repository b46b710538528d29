import type { Change } from '@vayl/memory';

/** What an audit entry keeps of changes: actions and ids, and no text. */
export function auditDetails(changes: Change[]): { actions: Change['action'][]; facts: number[]; retired: number[] } {
  return {
    actions: changes.map(({ action }) => action),
    facts: changes.flatMap(({ id }) => id ?? []),
    retired: changes.flatMap(({ retired }) => retired),
  };
}
