// A coding agent keeps a project's conventions, and is never handed one that the team has dropped.
import { newUser, show } from './connection.ts';

const user_id = newUser('project');

await show('remember', { user_id, text: 'We use Redux for state. We use Sentry for error tracking.' });

// An agent that has read the message itself passes the facts, and no reader has to guess.
await show('remember', {
  user_id,
  text: 'Redux is out, the store is on Zustand as of this sprint',
  facts: [{ subject: 'state', value: 'Zustand', replaces: 'Redux' }],
});
await show('forget', { user_id, text: 'We dropped Sentry' });

await show('recall', { user_id, question: 'What do we use for state?' });
await show('history', { user_id, subject: 'state' });
