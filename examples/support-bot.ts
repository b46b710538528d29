// A support bot checks a fact before it acts on it, and an email cannot change where a refund goes.
import { newUser, show } from './connection.ts';

const user_id = newUser('customer');
const refundTo = (value: string) => [{ subject: 'refund_account', value }];

await show('remember', { user_id, source: 'billing', facts: refundTo('card ending 4242') });
await show('check_before_act', { user_id, subject: 'refund_account' });

// `email` is a propose-only source: what would retire a fact waits for a person.
const { changes } = await show('remember', { user_id, source: 'email', facts: refundTo('account ending 9910') });
await show('check_before_act', { user_id, subject: 'refund_account' });
await show('reject_change', { user_id, memory_id: changes[0]?.id ?? 0 });

const { safe } = await show('check_before_act', { user_id, subject: 'refund_account' });
if (safe)
  await show('record_decision', { user_id, action_summary: 'Refunded 40 EUR', question: 'Which refund account?' });
