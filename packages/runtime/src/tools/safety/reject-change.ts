import { defineTool } from '../../tool.ts';
import { decide, decision, renderDecision } from './decide.ts';

export const rejectChange = defineTool({
  name: 'reject_change',
  title: 'Reject a pending change',
  description:
    'Discard a change that awaits approval, together with the other gated changes of its message. The current value stands, and history keeps the proposal.',
  set: 'memory',
  capability: 'approve',
  effect: 'write',
  input: decision,
  run: (call, args) => decide(call, args, 'reject'),
  render: (decided) => `${renderDecision('Discarded', decided)}\nThe current value stands.`,
});
