import { usePages } from '../api/calls.ts';
import type { Space } from '../api/types.ts';

/** The list and the graph share these pages, so moving between them costs no call. */
export const useFacts = (space: Space) => usePages('list_memories', { ...space, limit: 500 });
