// A medication list for a made-up patient: a change waits for a clinician, and an allergy reaches every recall.
import { newUser, show } from './connection.ts';

const user_id = newUser('patient');

await show('set_reconcile_policy', { user_id, mode: 'REVIEW' });
await show('remember', {
  user_id,
  source: 'pharmacy',
  facts: [
    { subject: 'medication', value: 'warfarin 5 mg', op: 'add' },
    { subject: 'medication', value: 'metformin 500 mg', op: 'add' },
  ],
});
await show('remember', {
  user_id,
  metadata: { category: 'allergy' },
  facts: [{ subject: 'allergy', value: 'penicillin', op: 'add' }],
});

const { changes } = await show('remember', {
  user_id,
  source: 'patient',
  text: 'The cardiologist swapped my warfarin for apixaban 5 mg',
  facts: [{ subject: 'medication', value: 'apixaban 5 mg', replaces: 'warfarin' }],
});
await show('pending_changes', { user_id });
await show('confirm_change', { user_id, memory_id: changes[0]?.id ?? 0 });

await show('recall', { user_id, question: 'Which medications?', critical_categories: ['allergy'] });
