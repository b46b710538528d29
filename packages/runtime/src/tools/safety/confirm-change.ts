import { defineTool } from '../../tool.ts';
import { decide, decision, renderDecision } from './decide.ts';

export const confirmChange = defineTool({
  name: 'confirm_change',
  title: 'Approve a pending change',
  description:
    'Apply a change that awaits approval, together with the other gated changes of its message. Call it only on the word of a person who may decide.',
  set: 'memory',
  capability: 'approve',
  effect: 'write',
  input: decision,
  run: (call, args) => decide(call, args, 'approve'),
  render: (decided) => renderDecision('Approved', decided),
});
