export { forget } from './forget.ts';
export { getMemory } from './get-memory.ts';
export { history } from './history.ts';
export { listMemories } from './list-memories.ts';
export { recall } from './recall.ts';
export { recallRelated } from './recall-related.ts';
export { remember } from './remember.ts';
export { updateMemory } from './update-memory.ts';
