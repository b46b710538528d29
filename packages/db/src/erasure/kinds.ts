import { factData } from './facts.ts';
import { messageData } from './messages.ts';
import { attestationData, decisionData } from './receipts.ts';
import type { UserData } from './user-data.ts';
import { WORKSPACE_DATA } from './workspace.ts';

/** All that is kept about users. A table that holds their text and is missing here would outlive an erasure. */
export const USER_DATA: UserData[] = [factData, messageData, decisionData, attestationData, ...WORKSPACE_DATA];
