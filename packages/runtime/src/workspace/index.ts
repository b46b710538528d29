export { openManual } from './manual.ts';
export { WORKSPACE_PROMPTS } from './prompts.ts';
export { requiresApproval } from './settings.ts';
